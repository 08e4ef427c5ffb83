"""A masked language model, which fills a gap with each alternative, piece by piece."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from osimlint.lexicon.error_types import shared_start
from osimlint.model.graph import MASKED
from osimlint.model.language_model import REMEMBERED, Tokens
from osimlint.model.pieces import PieceTokenizer
from osimlint.model.tagger import Tagger

_BEFORE, _AFTER = 16, 12
_CONTEXT, _ALL_MASKS = -1, 0


class MaskedLanguageModel:
    """The tagger's own encoder, as it was pretrained."""

    def __init__(self, tagger: Tagger, tokenizer: PieceTokenizer) -> None:
        self._tagger = tagger
        self._tokenizer = tokenizer
        self._remembered = lru_cache(REMEMBERED)(self._fill)

    def log_likelihoods(
        self, before: str, alternatives: Sequence[str], after: str
    ) -> NDArray[np.float64]:
        """The parts are that of the first piece that differs, and that of the others."""
        maker, head = self._tokenizer, before.removesuffix(" ")
        start, *left, end = maker.of_text(head).ids
        right = maker.of_word(after, after_space=False)
        after_space = not before or before.endswith(" ")
        words = [maker.of_word(each, after_space=after_space) for each in alternatives]
        # Pieces that all of them share are context: they help, and need no mask.
        opening = min(shared_start(words[0], each[:-1]) for each in words)
        closing = min(shared_start(words[0][::-1], each[:opening:-1]) for each in words)
        left, right = left if head else [], words[0][len(words[0]) - closing :] + right[:_AFTER]
        return self._remembered(
            (start, *left[-_BEFORE:], *words[0][:opening]),
            (*right, end),
            *(tuple(each[opening : len(each) - closing]) for each in words),
        )

    def _fill(self, before: Tokens, after: Tokens, *words: Tokens) -> NDArray[np.float64]:
        """Words of one length share a row, whose gap is all masks.

        Each gap that shows a word's first pieces is added to that row without a context of its
        own: it sees the row's, and is not seen.
        """
        cells: list[tuple[int, int, int, int]] = []  # Piece, position, row and gap.
        starts: dict[tuple[int, ...], int] = {}
        asked: list[tuple[int, int, int]] = []
        for number, word in enumerate(words):
            size = len(word)
            for at, piece in enumerate(word):
                if (gap := (*word[:at], *[self._tokenizer.mask] * (size - at))) not in starts:
                    if not at:
                        around = (*enumerate(before), *enumerate(after, len(before) + size))
                        cells += [(each, position, size, _CONTEXT) for position, each in around]
                    starts[gap] = len(cells)
                    name = len(starts) if at else _ALL_MASKS
                    cells += [(each, to, size, name) for to, each in enumerate(gap, len(before))]
                asked.append((2 * number + bool(at), starts[gap] + at, piece))
        pieces, positions, rows, gaps = np.array(cells).T
        own = np.maximum(gaps, _ALL_MASKS)[:, None]
        visible = (rows == rows[:, None]) & ((gaps == _CONTEXT) | (gaps == own))
        parts, places, wanted = np.array(asked).T
        found = self._tagger.fill(pieces, positions, MASKED * ~visible, places, wanted)
        return np.bincount(parts, found, 2 * len(words)).astype(np.float64).reshape(-1, 2)
