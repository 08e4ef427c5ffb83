"""Asks whether words' labels explain why one suffix falls into several clusters."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.stats.contingency import association

_SHUFFLES = 199


@dataclass(frozen=True)
class CrossTable:
    pairs: int
    """Those that have a label."""
    labels: list[str]
    counts: list[list[int]]
    """A row for each cluster and a column for each label."""
    cramers_v: float | None
    p: float | None
    """How often V is as high when each suffix's pairs swap clusters at random."""


def cross_tabulate(
    clusters: NDArray[np.intp], suffixes: NDArray[np.intp], labels: Sequence[set[str]], seed: int
) -> CrossTable:
    uses = Counter(label for each in labels for label in sorted(each))
    names = [name for name, _ in uses.most_common()]
    rows = np.array([row for row, each in enumerate(labels) if each], np.intp)
    rows = rows[np.argsort(suffixes[rows], kind="stable")]
    has = np.array([[name in labels[row] for name in names] for row in rows.tolist()], np.float32)
    membership = np.eye(clusters.max() + 1, dtype=np.float32)[clusters[rows]]
    counts = (membership.T @ has.reshape(len(rows), len(names))).astype(int)
    used = counts.any(axis=1)
    if used.sum() < 2 or len(names) < 2:
        return CrossTable(len(rows), names, counts.tolist(), None, None)

    def strength(order: NDArray[np.intp]) -> float:
        return float(association((membership[order].T @ has)[used].astype(int)))

    random = np.random.default_rng(seed)
    found = strength(np.arange(len(rows)))
    shuffles = (np.lexsort((random.random(len(rows)), suffixes[rows])) for _ in range(_SHUFFLES))
    as_high = sum(strength(order) >= found for order in shuffles)
    return CrossTable(len(rows), names, counts.tolist(), found, (1 + as_high) / (1 + _SHUFFLES))
