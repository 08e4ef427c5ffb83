"""How often the training corpus has two words in a row."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Ids = NDArray[np.integer]
FILES = ("collocation-pairs.npy", "collocation-counts.npy", "collocation-words.npy")
ID_BITS = 16  # Words past the first 65,536 are too rare to have collocations.
COUNT_STEPS = 4  # Counts are stored as log(1 + count), in steps of a quarter.


class Collocations:
    def __init__(self, folder: Path) -> None:
        self._pairs, self._counts, self._words = (
            np.asarray(np.load(folder / name, mmap_mode="r")) for name in FILES
        )
        self._total = float(self._words.sum())

    def between(self, first: Ids, second: Ids) -> NDArray[np.float64]:
        """Two rows: each pair's log count, and by how much that exceeds what chance would give.

        Both are 0 where a word is unknown.
        """
        known = (np.minimum(first, second) >= 0) & (np.maximum(first, second) < len(self._words))
        first, second = first * known, second * known
        pairs = pair_numbers(first, second)
        at = np.minimum(np.searchsorted(self._pairs, pairs), len(self._pairs) - 1)
        counts = self._counts[at] * (self._pairs[at] == pairs) / COUNT_STEPS
        chance = np.log1p(self._words[first] / self._total * self._words[second])
        return np.asarray(np.stack([counts, counts - chance]) * known)


def pair_numbers(first: Ids, second: Ids) -> NDArray[np.uint32]:
    return np.asarray(first.astype(np.uint32) << ID_BITS | second.astype(np.uint32))
