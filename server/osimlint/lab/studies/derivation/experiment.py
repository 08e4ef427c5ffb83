"""Benbaji, Doron and Hénot-Mortier (2022): is a word nearer to its own derivative than to the
other words of its root?"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.stats import mannwhitneyu, wilcoxon
from sklearn.decomposition import PCA

from osimlint.errors import OsimlintError
from osimlint.lab.studies.derivation.triplets import Triplet
from osimlint.lab.vectors import LookUp, Vectors
from osimlint.model.space import unit_rows

_FEWEST_TRIPLETS = 3
_SIZES = {0.147: "negligible", 0.33: "small", 0.474: "medium", np.inf: "large"}
# Rounding would otherwise turn ties, as between words that share one vector, into differences.
_DIGITS = 5


@dataclass(frozen=True)
class Hypothesis:
    p: float
    cliffs_delta: float
    size: str
    cosines: list[float]
    """Of each base with its siblings: their mean, or their highest."""


@dataclass(frozen=True)
class Test:
    dimensions: int
    cosines: list[float]
    """Of each base with its derived word."""
    weak: Hypothesis
    strong: Hypothesis


@dataclass(frozen=True)
class Result:
    triplets: list[Triplet]
    """Those for which the space knows the base, the derived word and a sibling."""
    given: Test
    reduced: Test


def study(space: str, triplets: Sequence[Triplet], look_up: LookUp) -> Result:
    words = _words(triplets)
    vectors = {word: row for word, row in zip(words, look_up(words), strict=True) if row.any()}
    known = [
        each._replace(siblings=siblings)
        for each in triplets
        if {each.base, each.derived} <= vectors.keys()
        and (siblings := tuple(filter(vectors.__contains__, each.siblings)))
    ]
    if len(known) < _FEWEST_TRIPLETS:
        raise OsimlintError(f"{space} knows the words of {len(known)} triplets, too few to test")
    matrix = unit_rows(np.array([vectors[word] for word in _words(known)]))
    return Result(known, _test(known, matrix), _test(known, _guttman_kaiser(matrix)))


def _words(triplets: Sequence[Triplet]) -> list[str]:
    return list(dict.fromkeys(w for t in triplets for w in (t.base, t.derived, *t.siblings)))


def _guttman_kaiser(matrix: Vectors) -> Vectors:
    """Keep the principal components that hold more variance than the mean dimension does."""
    pca = PCA(svd_solver="full").fit(matrix)
    kept = np.count_nonzero(pca.explained_variance_ratio_ > 1 / matrix.shape[1])
    return np.asarray(pca.transform(matrix)[:, : max(kept, 1)])


def _test(triplets: Sequence[Triplet], matrix: Vectors) -> Test:
    vectors = dict(zip(_words(triplets), unit_rows(matrix), strict=True))

    def cosine(first: str, second: str) -> float:
        return float(vectors[first] @ vectors[second])

    derived = [round(cosine(each.base, each.derived), _DIGITS) for each in triplets]
    siblings = [[cosine(each.base, word) for word in each.siblings] for each in triplets]
    weak = _hypothesis(derived, [round(sum(each) / len(each), _DIGITS) for each in siblings])
    strong = _hypothesis(derived, [round(max(each), _DIGITS) for each in siblings])
    return Test(matrix.shape[1], derived, weak, strong)


def _hypothesis(derived: list[float], siblings: list[float]) -> Hypothesis:
    # The paper's p-values are by the normal approximation too.
    is_tied = derived == siblings
    p = 1 if is_tied else wilcoxon(derived, siblings, alternative="greater", method="approx").pvalue
    delta = float(2 * mannwhitneyu(derived, siblings).statistic / len(derived) ** 2 - 1)
    size = next(name for bound, name in _SIZES.items() if abs(delta) < bound)
    return Hypothesis(float(p), delta, size, siblings)
