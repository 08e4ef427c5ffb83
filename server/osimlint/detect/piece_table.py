"""The embeddings of word pieces and positions, which the tagger and the looker share."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Ids = NDArray[np.intp]
FILES = ("piece-levels.npy", "piece-scales.npy", "piece-biases.npy", "positions.npy")
LOWEST_PACKED = -8


def unpacked(levels: NDArray[np.integer]) -> Floats:
    """A signed byte holds one level, and an unsigned one holds two."""
    if levels.dtype == np.int8:
        return levels.astype(np.float32)
    wide = levels.astype("<u2")
    apart = (wide >> 4 | (wide & 15) << 8).view(np.int8)
    return np.asarray(apart + np.int8(LOWEST_PACKED), np.float32)


class PieceTable:
    def __init__(self, folder: Path) -> None:
        self._levels, self._scales, self._biases, positions = (
            np.asarray(np.load(folder / name, mmap_mode="r")) for name in FILES
        )
        self._positions = positions.astype(np.float32)
        self._commonest = cache(self._first_embeddings)

    def embed(self, pieces: Ids, positions: Ids) -> Floats:
        embedded = unpacked(self._levels[pieces])
        embedded *= self._scales[pieces, None]
        embedded += self._positions[np.minimum(positions, len(self._positions) - 1)]
        return embedded

    def fits(self, pieces: NDArray[np.integer], queries: Floats) -> Floats:
        """How well each piece fits the place that its query stands for, as a logit."""
        products = np.vecdot(unpacked(self._levels[pieces]), queries)
        return np.asarray(products * self._scales[pieces] + self._biases[pieces])

    def normalisers(self, queries: Floats, wanted: Ids, commonest: int | None = None) -> Floats:
        """What turns logits into log probabilities, among the commonest pieces and those wanted."""
        common = self._commonest(commonest)
        rare = np.unique(wanted[wanted >= len(common)])
        logits = np.hstack(
            [(common @ queries.T).T + self._biases[:commonest], self.fits(rare, queries[:, None])]
        )
        peaks = logits.max(1)
        return np.asarray(peaks + np.log(np.exp(logits - peaks[:, None]).sum(1)))

    def _first_embeddings(self, count: int | None) -> Floats:
        """A vocabulary starts with its commonest pieces."""
        return np.asarray(unpacked(self._levels[:count]) * self._scales[:count, None])
