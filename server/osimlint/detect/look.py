"""The masked look: how likely each of some words is in one place, piece by piece from the left."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from osimlint.detect.looker import Looker
from osimlint.model.tagger import Tagger

_CONTEXT, _MASKED = -1, 0


def likelihoods(
    looker: Looker | Tagger,
    before: list[int],
    after: list[int],
    words: Sequence[list[int]],
    mask: int,
) -> NDArray[np.float64]:
    """Two rows: the log probability of each word's first piece, and that of the whole word.

    Words of one length share a row, whose gap is all masks. Each gap that shows a word's first
    pieces is added to that row without a context of its own: it sees the row's, and is not seen.
    """
    cells: list[tuple[int, int, int, int]] = []  # Piece, position, row and gap.
    starts: dict[tuple[int, ...], int] = {}
    asked: list[tuple[int, int, int, bool]] = []
    for number, word in enumerate(words):
        size = len(word)
        for at, piece in enumerate(word):
            if (gap := (*word[:at], *[mask] * (size - at))) not in starts:
                if not at:
                    around = (*enumerate(before), *enumerate(after, len(before) + size))
                    cells += [(each, position, size, _CONTEXT) for position, each in around]
                starts[gap] = len(cells)
                name = len(starts) if at else _MASKED
                cells += [(each, place, size, name) for place, each in enumerate(gap, len(before))]
            asked.append((number, starts[gap] + at, piece, not at))
    pieces, positions, rows, gaps = np.array(cells).T
    own = np.maximum(gaps, _MASKED)[:, None]
    visible = (rows == rows[:, None]) & ((gaps == _CONTEXT) | (gaps == own))
    numbers, places, wanted, is_first = np.array(asked).T
    barrier = np.where(visible, np.float32(0), np.float32(-1e4))
    each = looker.fill(pieces, positions, barrier, places, wanted)
    return np.stack([np.bincount(numbers, each * is_first), np.bincount(numbers, each)])
