"""Stands in for the shipped models, so that a new one changes no test outside quality/.

A pack of a few words lists the errors that it finds. Only the networks are replaced: the manifest,
`Detector`, `Scan`, the ranker, the scheduler and the caches are the real ones.
"""

import json
import re
import time
from types import SimpleNamespace

import numpy as np

from osimlint.detect.evidence import ERROR_TYPES, concatenated, records, scored_passages
from osimlint.detect.scorers import Scorer, Scorers
from osimlint.detect.words import read_words
from osimlint.languages.morphology.analysis import bare_root
from osimlint.languages.tr.morphology import letters
from osimlint.lexicon.words import Lexicon
from osimlint.model.manifest import write_manifest

LIKELY, SURE = 3, 10  # Log odds. Only what is sure is fixed without asking.
THRESHOLDS = {"early_exit": 0, "first_stage": 0, "high": 0, "default": 1, "low": 2, "fix": 5}
# The words before, the word as written, the words after, its replacement, and the log odds.
ERRORS = {
    "en": [
        ("the", "moist", "important", "most", SURE),
        ("file", "form", "the", "from", LIKELY),
        *[(word, "then", "", "than", LIKELY) for word in ("more", "faster", "slower", "taller")],
        ("looking", "froward", "", "forward", LIKELY),
        ("you", "fro", "", "for", LIKELY),
        ("", "there", "coats", "their", LIKELY),
        ("", "its", "not", "it's", LIKELY),
        ("kitchen", "fable", "", "table", LIKELY),
        ("", "souffle", "the dataset", "shuffle", LIKELY),
    ],
    "tr": [
        ("seçim", "şampanyası", "", "kampanyası", LIKELY),
        ("ekonomisi", "acısından", "", "açısından", LIKELY),
        ("", "lisan", "hakları", "insan", LIKELY),
    ],
}
# A passage with this word takes so long to score, however fast the machine is.
SLOW_WORD, SLOW_SECONDS = "slowly", 0.02
BATCH_SIZE = 4
# The roots and suffixes that the tests of spaces need.
_DERIVED = {
    "anchored": "_anchor+ed",
    "guitars": "_guitar~s",
    "musics": "_music~s",
    "rhythmic": "_rhythm+ic",
    "singer": "_sing+er",
    "stormy": "_storm+y",
    "teacher": "_teach+er",
}
_FILE = "known-errors.json"


def write_pack(folder, language):
    folder.mkdir()
    errors = ERRORS[language]
    words = sorted({word for error in errors for word in " ".join(error[:4]).split()})
    (folder / "__init__.py").touch()
    (folder / _FILE).write_text(json.dumps(errors))
    (folder / "words.txt").write_text("\n".join(words), encoding="utf-8")
    np.save(folder / "counts.npy", np.full(len(words), 1000))
    np.save(folder / "lookalike-offsets.npy", np.zeros(len(words) + 1, int))
    for name in ("ids", "slips"):
        np.save(folder / f"lookalike-{name}.npy", np.zeros(0, int))
    steps = _DERIVED | {re.split("[_+~]", step)[1]: "" for step in _DERIVED.values()}
    rows = (f"{word}\tn\t{step}\n" for word, step in sorted(steps.items()))
    (folder / "morphology.tsv").write_text("".join(rows))
    zero = np.zeros(1)
    scorer = Scorer(["log_ratio"], np.ones(1), zero[None], zero, zero, np.zeros(ERROR_TYPES))
    Scorers(scorer, scorer, scorer, THRESHOLDS).save(folder)
    write_manifest(folder, language)


def install(detector, patch=setattr):
    """`detector` is the module. A model that a test has trained still gets the real code."""
    real_model, real_score = detector.Model, detector.score_passages

    def load(folder, language, *others):
        is_stand_in = (folder / _FILE).exists()
        return Model(folder, language) if is_stand_in else real_model(folder, language, *others)

    def score(model, scorers, passages):
        is_stand_in = isinstance(model, Model)
        return model.score(passages) if is_stand_in else real_score(model, scorers, passages)

    patch(detector, "Model", load)
    patch(detector, "score_passages", score)


class _TurkishLexicon(Lexicon):
    fold = staticmethod(letters.fold)
    capitalise = staticmethod(letters.capitalise)


def _no_vectors(words):
    return np.zeros((len(words), 1), np.float32)


class Model:
    tagger = SimpleNamespace(batch_size=BATCH_SIZE)
    space = SimpleNamespace(vectors=_no_vectors, vectors_by_id=_no_vectors)
    analyser = SimpleNamespace(analyse=lambda word: bare_root(word, known=True))

    def __init__(self, folder, language):
        self.lexicon = (_TurkishLexicon if language == "tr" else Lexicon)(folder)
        self._errors = json.loads((folder / _FILE).read_bytes())

    def score(self, passages):
        time.sleep(SLOW_SECONDS * sum(SLOW_WORD in each.text for each in passages))
        words = read_words(self.lexicon, passages)
        spans = zip(passages, words.spans(), strict=True)
        return scored_passages(words, [concatenated(self._edits(words, *each)) for each in spans])

    def _edits(self, words, passage, span):
        folded, starts, ends = words.folded[span], words.starts[span], words.ends[span]
        for before, written, after, meant, log_odds in self._errors:
            phrase, lead = f"{before} {written} {after}".split(), len(before.split())
            for at in range(lead, len(folded)):
                is_own = passage.first <= starts[at] < passage.last
                if is_own and folded[at - lead : at - lead + len(phrase)] == phrase:
                    yield records(
                        first=at,
                        last=at,
                        start=starts[at],
                        end=ends[at],
                        candidate=self.lexicon.id_of(meant),
                        candidate_last=self.lexicon.id_of(meant),
                        replacement=self.lexicon.match_case(meant, passage.text[starts[at]]),
                        log_ratio=log_odds,
                    )
