"""Stage 4: finds, for each pair, the first filter that drops it and the reason why."""

from collections.abc import Callable, Collection
from functools import cache

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from osimlint.lab.dataset.clues import ClueFinder, Clues
from osimlint.lab.dataset.files import Pairs
from osimlint.lab.dataset.options import FILTERS

KEPT = ""
NO_SCORE = "no-score"
# These give up on a pair, whereas the others find it related.
UNDECIDED = (NO_SCORE, "type-blacklist", "type-pair")

_Texts = NDArray[np.object_]


class Filters:
    def __init__(
        self, finder: ClueFinder, max_relatedness: float, skipped: Collection[str]
    ) -> None:
        self._finder = finder
        self._max_relatedness = max_relatedness
        self._names = [name for name in FILTERS if name not in skipped]

    def judge(self, pairs: Pairs, scores: NDArray[np.float64]) -> Pairs:
        """Add the columns `filter` and `reason`, which are empty for a pair that is kept."""
        filters, reasons = (np.full(len(pairs), KEPT, object) for _ in range(2))
        left = np.arange(len(pairs))
        for name in tqdm(self._names, desc="filtering", unit="filter", disable=None):
            if name == "relatedness":
                found = self._too_related(scores[left])
            else:
                found = _meetings(pairs.select(left), getattr(self._finder, name.replace("-", "_")))
            dropped = found != KEPT
            filters[left[dropped]], reasons[left] = name, found
            if name == "relatedness":
                filters[left[np.isnan(scores[left])]] = NO_SCORE
            left = left[~dropped]
        return pairs.with_columns(filter=filters, reason=reasons)

    def _too_related(self, scores: NDArray[np.float64]) -> _Texts:
        reasons = np.full(len(scores), KEPT, object)
        reasons[scores >= self._max_relatedness] = f"scores {self._max_relatedness} or more"
        reasons[np.isnan(scores)] = "WordNet has no senses of one word class for the two"
        return reasons


def _meetings(pairs: Pairs, find: Callable[[str], Clues]) -> _Texts:
    clues_of = cache(find)

    def meeting(word: str, other: str) -> str:
        ours, theirs = clues_of(word), clues_of(other)
        if ours.has.isdisjoint(theirs.seeks) and theirs.has.isdisjoint(ours.seeks):
            return KEPT
        return " ".join(sorted(ours.has & theirs.seeks | theirs.has & ours.seeks))

    return np.array([meeting(*pair) for pair in pairs], object)
