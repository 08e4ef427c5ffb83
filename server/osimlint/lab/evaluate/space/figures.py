"""The paper's measures. `Unrelated` is the positive class, and shares are from 0 to 1."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.stats import spearmanr

from osimlint.lab.dataset.files import Pairs
from osimlint.lab.evaluate.space.scorers import Scored
from osimlint.lab.evaluate.space.sets import Floats, PairSet
from osimlint.lexicon.similarity import LOW


@dataclass(frozen=True)
class Figures:
    """A figure is None where the set's labels, or the model's scores, leave it undefined."""

    unknown_words: float
    unknown_pairs: float
    accuracy: float | None = None
    noise: float | None = None
    f1: float | None = None
    precision: float | None = None
    recall: float | None = None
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

    def __init__(self, sets: Sequence[PairSet], *, skip_unknown: bool) -> None:
        self._sets = sets
        self._skip_unknown = skip_unknown
        self.pairs = Pairs.of(pair for each in sets for pair in each.pairs)

    def judge(self, scored: Scored) -> Result:
        edges = np.cumsum([0, *(len(each.pairs) for each in self._sets)])
        figures, scores = {}, {}
        for each, (start, end) in zip(self._sets, pairwise(edges), strict=True):
            scores[each.name] = scored.scores[start:end]
            known_words = scored.known[np.unique(self.pairs.ids[start:end])].mean()
            figures[each.name] = self._figures(each, scores[each.name], 1 - known_words)
        accuracy = next((figures[s.name].accuracy for s in self._sets if s.is_clarity_set), None)
        rho = next((figures[each.name].rho for each in self._sets if each.is_rated), None)
        return Result(figures, scores, None if accuracy is None or rho is None else (accuracy, rho))

    def _figures(self, pair_set: PairSet, scores: Floats, unknown_words: float) -> Figures:
        known = ~np.isnan(scores)
        unknown = float(unknown_words), float(1 - known.mean())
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
        return Figures(
            *unknown,
            accuracy=accuracy,
            noise=None if has_classes else 1 - accuracy,
            f1=_ratio(2 * hits, calls + targets) if has_classes else None,
            precision=_ratio(hits, calls) if has_classes else None,
            recall=_ratio(hits, targets) if has_classes else None,
            rho=_rho(given, truth) if truth is not None and pair_set.is_rated else None,
            mae=None if truth is None else float(np.abs(given - truth).mean()),
            orthographic_rho=_rho(scores[known], pair_set.similarity[known]),
        )


def _ratio(part: int | np.intp, whole: int | np.intp) -> float | None:
    return float(part / whole) if whole else None


def _rho(first: Floats, second: Floats) -> float | None:
    if not (len(first) and np.ptp(first) and np.ptp(second)):
        return None
    return float(spearmanr(first, second).statistic)
