"""Özdemir (2021): do the vectors of suffixes, as derived word minus base, cluster by suffix?"""

import warnings
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import AgglomerativeClustering, KMeans
from sklearn.metrics import adjusted_mutual_info_score
from sklearn.metrics.cluster import contingency_matrix
from sklearn.mixture import GaussianMixture

from osimlint.errors import OsimlintError
from osimlint.lab.studies.affixes.cross_table import CrossTable, cross_tabulate
from osimlint.lab.studies.affixes.labels import Labeller
from osimlint.lab.studies.suffixed import FEWEST_PAIRS, Suffixed
from osimlint.lab.vectors import LookUp, Vectors
from osimlint.model.space import unit_rows

DOMINANT = 0.2
"""The share of a cluster above which the thesis says that a suffix dominates it."""
_ROUNDING = 1e-4  # Single precision leaves copies of a unit vector up to 1e-6 apart.
_STARTS = 4
_MOST_STEPS = 100

_Clusters = NDArray[np.intp]


@dataclass(frozen=True)
class Clustering:
    method: str
    normalised: bool
    counts: list[list[int]]
    """A row for each cluster and a column for each suffix."""
    purity: float
    adjusted_mutual_information: float
    dominates: dict[str, int]
    """The number of clusters of which each suffix is over a fifth."""
    leads: dict[str, int]
    """The number of clusters of which it is over half."""
    labels: dict[str, CrossTable]


@dataclass(frozen=True)
class Result:
    suffixes: dict[str, int]
    """With their numbers of pairs in the space, the commonest first."""
    unknown_pairs: int
    identical_pairs: int
    """Left out, like the unknown ones, because the two words' vectors have one direction."""
    clusterings: list[Clustering]


def _k_means(offsets: Vectors, count: int, seed: int) -> _Clusters:
    return np.asarray(KMeans(count, n_init=_STARTS, random_state=seed).fit_predict(offsets))


def _cosine_k_means(offsets: Vectors, count: int, seed: int) -> _Clusters:
    """scikit-learn's k-means is Euclidean only, so it gives just the start."""
    directions = unit_rows(offsets)
    clusters = _k_means(directions, count, seed)
    for _ in range(_MOST_STEPS):
        centres = unit_rows(np.eye(count, dtype=np.float32)[clusters].T @ directions)
        before, clusters = clusters, (directions @ centres.T).argmax(axis=1)
        if (before == clusters).all():
            break
    return clusters


def _ward(offsets: Vectors, count: int, seed: int) -> _Clusters:
    return np.asarray(AgglomerativeClustering(count, linkage="ward").fit_predict(offsets))


def _mixture(offsets: Vectors, count: int, seed: int) -> _Clusters:
    # A gain of 0.01 in a log likelihood of hundreds moves few pairs, and each step is slow.
    mixture = GaussianMixture(count, tol=0.01, random_state=seed)
    return np.asarray(mixture.fit_predict(offsets.astype(np.float64)))


_METHODS = {"k-means": _k_means, "cosine k-means": _cosine_k_means, "Ward": _ward, "GMM": _mixture}


def study(
    space: str,
    pairs: Sequence[Suffixed],
    look_up: LookUp,
    labellers: Mapping[str, Labeller],
    seed: int,
) -> Result:
    """Cluster in each of the thesis's eight ways, into as many clusters as there are suffixes."""
    bases, derived = np.split(look_up([p.base for p in pairs] + [p.derived for p in pairs]), 2)
    known = bases.any(axis=1) & derived.any(axis=1)
    # A space of roots gives some derived words just their base's vector.
    usable = known & (np.linalg.norm(unit_rows(derived) - unit_rows(bases), axis=1) > _ROUNDING)
    unknown, identical = int((~known).sum()), int((known & ~usable).sum())
    pairs = [pair for pair, is_usable in zip(pairs, usable, strict=True) if is_usable]
    suffixes = dict(Counter(pair.suffix for pair in pairs).most_common())
    if len(suffixes) < 2 or len(pairs) < FEWEST_PAIRS:
        raise OsimlintError(
            f"{space} leaves {len(pairs)} of the pairs, too few to cluster: it lacks a word of "
            f"{unknown:,}, and has one vector for both words of {identical:,}"
        )
    columns = np.array([list(suffixes).index(pair.suffix) for pair in pairs])
    labels = {name: list(map(labeller, pairs)) for name, labeller in labellers.items()}

    clusterings = []
    for method, normalised, found in _cluster(bases[usable], derived[usable], len(suffixes), seed):
        clusters, counts = _in_order_of_suffix(found, columns)
        shares = counts / counts.sum(axis=1, keepdims=True)
        clustering = Clustering(
            method,
            normalised,
            counts.tolist(),
            purity=float(counts.max(axis=1).sum() / len(pairs)),
            adjusted_mutual_information=float(adjusted_mutual_info_score(columns, clusters)),
            dominates=_clusters_by_suffix(list(suffixes), shares > DOMINANT),
            leads=_clusters_by_suffix(list(suffixes), shares > 0.5),
            labels={n: cross_tabulate(clusters, columns, each, seed) for n, each in labels.items()},
        )
        clusterings.append(clustering)
    return Result(suffixes, unknown, identical, clusterings)


def _cluster(
    bases: Vectors, derived: Vectors, count: int, seed: int
) -> Iterator[tuple[str, bool, _Clusters]]:
    """It is the words' vectors that are normalised, before the subtraction."""
    for normalised, (name, method) in product((True, False), _METHODS.items()):
        offsets = unit_rows(derived) - unit_rows(bases) if normalised else derived - bases
        with warnings.catch_warnings(action="ignore"):  # Of equal points, and of stopping early.
            clusters = method(offsets, count, seed)
        yield name, normalised, clusters


def _in_order_of_suffix(clusters: _Clusters, columns: _Clusters) -> tuple[_Clusters, _Clusters]:
    """Number the clusters by their commonest suffix, the purest first, and count their suffixes."""
    clusters = np.unique(clusters, return_inverse=True)[1]
    counts = contingency_matrix(clusters, columns)
    order = np.lexsort((-counts.max(axis=1) / counts.sum(axis=1), counts.argmax(axis=1)))
    return np.argsort(order)[clusters], counts[order]


def _clusters_by_suffix(suffixes: Sequence[str], cells: NDArray[np.bool_]) -> dict[str, int]:
    return {suffix: int(n) for suffix, n in zip(suffixes, cells.sum(axis=0), strict=True) if n}
