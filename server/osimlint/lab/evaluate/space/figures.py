"""The paper's measures. `Unrelated` is the positive class, and shares are from 0 to 1."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.stats import spearmanr
from sklearn.metrics import roc_auc_score

from osimlint.lab.dataset.files import Pairs
from osimlint.lab.evaluate.space.scorers import Scored, cosine_scores, share_root
from osimlint.lab.evaluate.space.sets import Floats, PairSet
from osimlint.languages.morphology import Analyser
from osimlint.lexicon.similarity import LOW


@dataclass(frozen=True)
class Figures:
    """A figure is None where the set's labels, or the model's scores, leave it undefined."""

    unknown_words: float
    unknown_pairs: float
    accuracy: float | None = None
    shuffled_accuracy: float | None = None
    """How often a space calls the set's words unrelated when they are paired at random."""
    noise: float | None = None
    f1: float | None = None
    precision: float | None = None
    recall: float | None = None
    auc: float | None = None
    """Like the next and `orthographic_rho`, it is for the known pairs."""
    auc_no_shared_root: float | None = None
    rho: float | None = None
    mae: float | None = None
    orthographic_rho: float | None = None


@dataclass(frozen=True)
class Result:
    """One model on each of the sets, by their names."""

    figures: Mapping[str, Figures]
    scores: Mapping[str, Floats]
    clarity: tuple[float, float] | None
    """Accuracy on over_ft23 Q3, and ρ on the first rated set."""

    @property
    def clarity_index(self) -> float | None:
        return min(self.clarity) if self.clarity else None


class Benchmark:
    """Pools the sets' pairs, so that each model is loaded and asked once."""

    def __init__(self, sets: Sequence[PairSet], analyser: Analyser, *, skip_unknown: bool) -> None:
        self._sets = sets
        self._skip_unknown = skip_unknown
        self.pairs = Pairs.of(pair for each in sets for pair in each.pairs)
        self.shared_root = share_root(self.pairs, analyser)

    def evaluate(self, scored: Scored) -> Result:
        edges = np.cumsum([0, *(len(each.pairs) for each in self._sets)])
        figures, scores = {}, {}
        for each, (start, end) in zip(self._sets, pairwise(edges), strict=True):
            scores[each.name] = scored.scores[start:end]
            figures[each.name] = self._figures(each, scored, slice(start, end))
        accuracy = next((figures[s.name].accuracy for s in self._sets if s.is_clarity_set), None)
        rho = next((figures[each.name].rho for each in self._sets if each.is_rated), None)
        return Result(figures, scores, None if accuracy is None or rho is None else (accuracy, rho))

    def _figures(self, pair_set: PairSet, scored: Scored, rows: slice) -> Figures:
        scores = scored.scores[rows]
        known = ~np.isnan(scores)
        known_words = scored.known[np.unique(self.pairs.ids[rows])]
        unknown = float(1 - known_words.mean()), float(1 - known.mean())
        counted = known if self._skip_unknown else np.ones_like(known)
        if not counted.any():
            return Figures(*unknown)
        unrelated = pair_set.unrelated[counted]
        # An unknown pair gets the wrong end of the scale: 1 if it is unrelated, and 0 if not.
        given = np.where(known, scores, pair_set.unrelated)[counted]
        truth = None if pair_set.relatedness is None else pair_set.relatedness[counted]
        called = given < LOW
        accuracy = float((called == unrelated).mean())
        hits, calls, targets = map(np.count_nonzero, (called & unrelated, called, unrelated))
        has_classes = not pair_set.unrelated.all()
        apart = known & ~self.shared_root[rows]
        return Figures(
            *unknown,
            accuracy=accuracy,
            shuffled_accuracy=None if has_classes else self._shuffled_accuracy(scored, rows),
            noise=None if has_classes else 1 - accuracy,
            f1=_ratio(2 * hits, calls + targets) if has_classes else None,
            precision=_ratio(hits, calls) if has_classes else None,
            recall=_ratio(hits, targets) if has_classes else None,
            auc=_auc(scores[known], pair_set.unrelated[known]),
            auc_no_shared_root=_auc(scores[apart], pair_set.unrelated[apart]),
            rho=_rho(given, truth) if truth is not None and pair_set.is_rated else None,
            mae=None if truth is None else float(np.abs(given - truth).mean()),
            orthographic_rho=_rho(scores[known], pair_set.similarity[known]),
        )

    def _shuffled_accuracy(self, scored: Scored, rows: slice) -> float | None:
        if scored.vectors is None:
            return None
        # Only known pairs are shuffled, so that unknown ones weigh as they do in the accuracy.
        known = ~np.isnan(scored.scores[rows])
        ids = self.pairs.ids[rows][known]
        np.random.default_rng(0).shuffle(ids[:, 1])
        called = np.count_nonzero(cosine_scores(scored.vectors, ids) < LOW)
        return _ratio(called, len(ids) if self._skip_unknown else len(known))


def _auc(scores: Floats, unrelated: NDArray[np.bool_]) -> float | None:
    """The chance that a related pair outscores an unrelated one. A tie counts half."""
    if unrelated.all() or not unrelated.any():
        return None
    return float(roc_auc_score(~unrelated, scores))


def _ratio(part: int | np.intp, whole: int | np.intp) -> float | None:
    return float(part / whole) if whole else None


def _rho(first: Floats, second: Floats) -> float | None:
    if not (len(first) and np.ptp(first) and np.ptp(second)):
        return None
    return float(spearmanr(first, second).statistic)
