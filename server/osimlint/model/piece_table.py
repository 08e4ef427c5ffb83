"""The embeddings of the tagger's word pieces and positions."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Ids = NDArray[np.intp]
FILES = ("piece-levels.npy", "piece-scales.npy", "piece-biases.npy", "positions.npy")
LOWEST_PACKED = -8
_UNPACKED_TOGETHER = 256  # So many fit in the processor's cache.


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

    def embed(self, pieces: Ids, positions: Ids) -> Floats:
        embedded = unpacked(self._levels[pieces])
        embedded *= self._scales[pieces, None]
        embedded += self._positions[np.minimum(positions, len(self._positions) - 1)]
        return embedded

    def fits(self, pieces: NDArray[np.integer], queries: Floats) -> Floats:
        """How well each piece fits the place that its query stands for, as a logit."""
        products = np.vecdot(unpacked(self._levels[pieces]), queries)
        return np.asarray(products * self._scales[pieces] + self._biases[pieces])

    def normalisers(self, queries: Floats) -> Floats:
        """What turns logits into log probabilities."""
        cuts = range(_UNPACKED_TOGETHER, len(self._levels), _UNPACKED_TOGETHER)
        products = np.vstack([unpacked(part) @ queries.T for part in np.split(self._levels, cuts)])
        logits = products.T * self._scales + self._biases
        peaks = logits.max(1)
        return np.asarray(peaks + np.log(np.exp(logits - peaks[:, None]).sum(1)))
