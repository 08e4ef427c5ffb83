"""Puts the evidence about one word into a writer's terms."""

from dataclasses import dataclass

import numpy as np

from osimlint.codes import SENSITIVITIES, WORDINGS
from osimlint.detect.context import content_words
from osimlint.detect.detection import Detection
from osimlint.detect.detector import Detector
from osimlint.detect.early_exit import run_lower
from osimlint.detect.evidence import EDIT_CODES, Evidence, taken
from osimlint.detect.pipeline import candidate_edits, with_likelihoods
from osimlint.detect.selection import probabilities
from osimlint.detect.words import Ids, Words
from osimlint.lexicon.error_types import ErrorType
from osimlint.model.model import Model
from osimlint.prose.words import fold

_RELATED = 0.2  # Below this cosine, the nearest words are not near enough to name.


@dataclass(frozen=True)
class Candidate:
    """A replacement. `margin` and `log_ratio` are log odds for it against the text as written.

    Only a look-alike has a fit, and only it or a clitic has a margin.
    """

    word: str
    roots: str
    error_type: str
    fit: float | None
    related: tuple[str, ...]
    margin: float | None
    log_ratio: float
    confidence: float


@dataclass(frozen=True)
class Explanation:
    word: str
    roots: str
    context: tuple[str, ...]
    fit: float
    related: tuple[str, ...]
    candidates: tuple[Candidate, ...]
    flagged: bool
    summary: str

    @property
    def confidence(self) -> float:
        return self.candidates[0].confidence if self.candidates else 0


def examine(model: Model, words: Words, at: int) -> Evidence:
    """The edits of one word, as if it had passed every threshold."""
    suspects = np.flatnonzero(words.searchable() & (np.arange(len(words.ids)) == at))
    edits = candidate_edits(model, words, run_lower(model, words), suspects)
    own = taken(edits, (edits["first"] <= at) & (at <= edits["last"]))
    return with_likelihoods(model.language_model, words.texts[0], own)


def explain(
    detector: Detector,
    words: Words,
    at: int,
    evidence: Evidence,
    detection: Detection | None,
    suspect: bool,
) -> Explanation:
    model, thresholds = detector.model, detector.scorers.thresholds
    text, context = words.passages[0].text, content_words(words, 0)
    context = context[context != words.ids[at]]
    odds = detector.scorers.ranker.odds(evidence)
    chances = probabilities(odds, np.zeros(len(odds), np.intp))
    order = np.argsort(-odds, kind="stable")
    word = text[words.starts[at] : words.ends[at]]
    candidates = [_candidate(model, evidence[each], word, context, chances[each]) for each in order]
    if candidates:
        word = text[evidence["start"][order[0]] : evidence["end"][order[0]]]

    if detection and candidates:
        summary = _why_flagged(word, detection, candidates[0])
    elif not candidates:
        reason = words.why_unchecked(at)
        summary = f'"{word}" is not ' + (
            f"checked: {reason}." if reason else "flagged: no known word looks or sounds like it."
        )
    elif odds.max() <= thresholds["high"]:
        summary = (
            f'"{word}" is not flagged: the best replacement, "{candidates[0].word}", '
            "is not likely enough here."
        )
    else:
        needed = next(each for each in SENSITIVITIES if odds.max() > thresholds[each])
        summary = f'"{word}" is not flagged: "{candidates[0].word}" may be meant, but ' + (
            f"the evidence is only enough for sensitivity {needed}, and only if no neighbouring "
            "word is a likelier slip."
            if suspect
            else "the first, quick reading saw too little amiss to look closer."
        )
    return Explanation(
        word,
        _roots(model, word),
        tuple(model.lexicon.words[each] for each in context),
        float(evidence["word_fit"].max(initial=0)),
        _related(model, words.folded[at], context),
        tuple(candidates),
        detection is not None,
        summary,
    )


def _candidate(model: Model, record: np.void, word: str, context: Ids, chance: float) -> Candidate:
    meant = model.lexicon.spellings(str(record["replacement"]))[0]
    is_lookalike = record["error_type"] not in EDIT_CODES
    return Candidate(
        meant,
        _roots(model, meant),
        EDIT_CODES.get(record["error_type"], "").replace("-", " ")
        or _type_name(ErrorType(record["error_type"]), word, meant),
        float(record["candidate_fit"]) if is_lookalike else None,
        _related(model, model.lexicon.words[record["candidate"]], context) if is_lookalike else (),
        float(record["margin"]) if is_lookalike else float(record["clitic_margin"]) or None,
        float(record["log_ratio"]),
        float(chance),
    )


def _roots(model: Model, span: str) -> str:
    return " ".join(str(model.analyser.analyse(word)) for word in span.split())


def _type_name(error_type: ErrorType, word: str, meant: str) -> str:
    if fold(word.upper()) == fold(meant.upper()):  # In capitals, ı and i are one letter too.
        return "diacritics"
    return error_type.name.lower().replace("_", " ")


def _related(model: Model, word: str, context: Ids) -> tuple[str, ...]:
    cosines = model.space.vectors_by_id(context) @ model.space.vectors([word])[0]
    nearest = np.argsort(-cosines, kind="stable")[:3]
    return tuple(model.lexicon.words[context[at]] for at in nearest if cosines[at] > _RELATED)


def _why_flagged(word: str, detection: Detection, best: Candidate) -> str:
    if detection.code == "unrelated-word" and best.related:
        topic = " and ".join(f'"{each}"' for each in best.related[:2])
        return (
            f'"{word}" has little to do with {topic} nearby. '
            f'Its look-alike "{best.word}" fits that topic, and reads better here.'
        )
    reason = WORDINGS[detection.code].reason.format(word)
    return f'The sentence reads better with "{best.word}", {reason}.'
