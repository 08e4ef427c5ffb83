"""Açıkgöz et al.: all-words sense disambiguation, under cross-validation."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.stats import binomtest
from sklearn import config_context
from sklearn.feature_extraction import DictVectorizer
from sklearn.model_selection import StratifiedKFold

from osimlint.errors import OsimlintError
from osimlint.lab.kenet import Synset
from osimlint.lab.studies.senses.candidates import Candidates
from osimlint.lab.studies.senses.methods import CLASSIFIERS, KENET, ROOT, SURFACE, Method
from osimlint.lab.studies.senses.ranker import rank
from osimlint.lab.studies.senses.tagged import FEATURES, Token
from osimlint.lab.vectors import LookUp, Vectors
from osimlint.model.space import unit_rows

BASELINE = "most frequent sense"
_KENET_BASELINE = "that, or KeNet's first"
_SPELLINGS = {SURFACE: FEATURES["SF"], ROOT: FEATURES["RF"]}

_Rows = NDArray[np.intp]
_Senses = NDArray[np.object_]


@dataclass(frozen=True)
class Score:
    error: float
    seen_error: float | None
    """On the words whose root is in the training folds."""
    ambiguous_error: float | None
    """On the words whose root has several senses in the training folds."""
    fold_errors: list[float]
    p: float | None
    """That it does no better than the baseline, by a sign test on the words where they differ."""


@dataclass(frozen=True)
class Result:
    sentences: int
    words: int
    ambiguous: float
    unseen_senses: float
    """The share of words whose root lacks their sense in the training folds."""
    unlisted_senses: float | None
    """The share of words whose sense is unseen, and is not among those that KeNet offers."""
    unknown_vectors: dict[str, float]
    scores: dict[str, Score]


class Experiment:
    def __init__(
        self,
        sentences: Sequence[Sequence[Token]],
        spaces: Mapping[str, LookUp],
        synsets: Mapping[str, Synset] | None,
        folds: int,
        seed: int,
    ) -> None:
        self._sentences = len(sentences)
        self._places = [(each, at) for each in sentences for at, t in enumerate(each) if t.sense]
        self._tokens = [sentence[at] for sentence, at in self._places]
        self._senses = np.array([t.sense for t in self._tokens], object)
        self._spaces = spaces
        self._candidates = Candidates(sentences, synsets) if synsets else None
        self._folds = _stratified(self._senses, folds, seed)
        self._vectors = {}
        for name, look_up in spaces.items():
            words = sorted({str(_SPELLINGS[name](t)) for sentence in sentences for t in sentence})
            self._vectors[name] = dict(zip(words, unit_rows(look_up(words)), strict=True))
        by_root = defaultdict(list)
        for row, token in enumerate(self._tokens):
            by_root[token.root].append(row)
        self._roots = [np.array(rows) for rows in by_root.values()]

    def run(self, methods: Iterable[tuple[str, Method]]) -> Result:
        baseline, choices, is_seen = self._most_frequent()
        scores = {BASELINE: self._score(baseline, baseline, choices)}
        unlisted = None
        if candidates := self._candidates:
            answers = np.where(choices > 0, baseline, candidates.first_senses(baseline))
            scores[_KENET_BASELINE] = self._score(answers, baseline, choices)
            unlisted = float(np.mean(~is_seen & ~candidates.offers_right_sense()))
        for name, method in methods:
            if candidates and KENET in method.features:
                answers = rank(candidates, self._spaces, method.window, self._folds, baseline)
            else:
                answers = self._classify(method, baseline, choices > 1)
            scores[name] = self._score(answers, baseline, choices)
        unknown = {
            name: float(np.mean([not known[str(_SPELLINGS[name](t))].any() for t in self._tokens]))
            for name, known in self._vectors.items()
        }
        shares = float(np.mean(choices > 1)), float(np.mean(~is_seen))
        return Result(self._sentences, len(self._tokens), *shares, unlisted, unknown, scores)

    def _most_frequent(self) -> tuple[_Senses, _Rows, NDArray[np.bool_]]:
        """Return each word's answer, its root's number of senses, and whether its own is one.

        An unseen root takes the commonest sense of its kind, which is right for names and numbers.
        """
        answers, choices = np.empty_like(self._senses), np.zeros_like(self._folds)
        is_seen = np.zeros(len(answers), np.bool_)
        for fold in np.unique(self._folds):
            counts: defaultdict[Hashable, Counter[str]] = defaultdict(Counter)
            for row in np.flatnonzero(self._folds != fold):
                for key in _keys(self._tokens[row]):
                    counts[key][self._senses[row]] += 1
            for row in np.flatnonzero(self._folds == fold):
                known = [counts[key] for key in _keys(self._tokens[row])]
                answers[row] = next(filter(None, known)).most_common(1)[0][0]
                choices[row], is_seen[row] = len(known[0]), self._senses[row] in known[0]
        return answers, choices, is_seen

    def _classify(
        self, method: Method, baseline: _Senses, is_ambiguous: NDArray[np.bool_]
    ) -> _Senses:
        answers = baseline.copy()
        quick = config_context(assume_finite=True, skip_parameter_validation=True)
        # Fits to a handful of words warn of that, and of stopping early.
        with quick, warnings.catch_warnings(action="ignore"):
            for rows in self._roots:
                if not is_ambiguous[rows].any():
                    continue
                features, folds = self._features(method, rows), self._folds[rows]
                for fold in np.unique(folds[is_ambiguous[rows]]):
                    seen = folds != fold
                    # What no training word varies in says nothing, and some classifiers fail on it.
                    useful = features[:, np.ptp(features[seen], axis=0) > 0]
                    if useful.size:
                        classifier = CLASSIFIERS[method.classifier](int(seen.sum()))
                        classifier.fit(useful[seen], self._senses[rows[seen]])
                        answers[rows[~seen]] = classifier.predict(useful[~seen])
        return answers

    def _features(self, method: Method, rows: _Rows) -> Vectors:
        offsets = range(-method.window, method.window + 1)
        windows = [
            {step: sentence[at + step] for step in offsets if 0 <= at + step < len(sentence)}
            for sentence, at in (self._places[row] for row in rows)
        ]
        parts = []
        if discrete := [name for name in method.features if name in FEATURES]:
            values = [
                {
                    f"{name}{step}": str(FEATURES[name](t))
                    for step, t in w.items()
                    for name in discrete
                }
                for w in windows
            ]
            parts.append(DictVectorizer(dtype=np.float32, sparse=False).fit_transform(values))
        for name in filter(self._vectors.__contains__, method.features):
            vectors, spelling = self._vectors[name], _SPELLINGS[name]
            outside = np.zeros_like(next(iter(vectors.values())))
            parts += [
                np.array(
                    [vectors[str(spelling(w[step]))] if step in w else outside for w in windows]
                )
                for step in offsets
            ]
        return np.hstack(parts)

    def _score(self, answers: _Senses, baseline: _Senses, choices: _Rows) -> Score:
        wrong, baseline_wrong = answers != self._senses, baseline != self._senses
        won, differing = int((baseline_wrong & ~wrong).sum()), int((baseline_wrong != wrong).sum())
        return Score(
            float(wrong.mean()),
            _share(wrong[choices > 0]),
            _share(wrong[choices > 1]),
            [float(wrong[self._folds == fold].mean()) for fold in np.unique(self._folds)],
            float(binomtest(won, differing, alternative="greater").pvalue) if differing else None,
        )


def _share(flags: NDArray[np.bool_]) -> float | None:
    return float(flags.mean()) if len(flags) else None


def _keys(token: Token) -> list[Hashable]:
    """The root, then its kind, by part of speech and as a name or figure, then anything."""
    return [token.root, (token.groups[0][0], token.is_name, token.word[:1].isdigit()), None]


def _stratified(senses: _Senses, folds: int, seed: int) -> _Rows:
    if max(Counter(senses).values()) < folds:
        raise OsimlintError(f"no sense has {folds} words, one for each fold; choose fewer --folds")
    numbers = np.zeros(len(senses), np.intp)
    with warnings.catch_warnings(action="ignore"):  # Most senses have fewer words than folds.
        splits = StratifiedKFold(folds, shuffle=True, random_state=seed).split(senses, senses)
        for number, (_, rows) in enumerate(splits):
            numbers[rows] = number
    return numbers
