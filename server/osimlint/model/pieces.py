"""Turns text into the encoder's word pieces."""

import re
from bisect import bisect_right
from functools import lru_cache, partial
from typing import NamedTuple

from tokenizers import CompiledTokenizer

from osimlint.model.tokenizers import encode_literally

# The tokenizer gives no offsets, so it gets a word, or a run of digits and marks, at a time.
_LETTERS = r"[^\W\d_]+"
_CHUNK = re.compile(rf" ?{_LETTERS}(?:'{_LETTERS})*| ?(?:\d(?:'{_LETTERS})?|[^\w\s]|_)+|\s")


class Pieces(NamedTuple):
    """A text's piece ids, between the start and end marks, and where each piece's word ends."""

    ids: list[int]
    ends: list[int]

    def span(self, start: int, end: int) -> range:
        """The places of the pieces of the words in `text[start:end]`."""
        last = self.ends[bisect_right(self.ends, end - 1)]
        return range(bisect_right(self.ends, start), bisect_right(self.ends, last))


class PieceTokenizer:
    def __init__(self, tokenizer: CompiledTokenizer) -> None:
        self._tokenizer = tokenizer
        self._start, self.mask, self._end = self._tokenizer.encode("<mask>").ids
        self.size = self._tokenizer.get_vocab_size()
        self._encoded = lru_cache(maxsize=30_000)(partial(encode_literally, self._tokenizer))

    def of_text(self, text: str) -> Pieces:
        ids, ends, end = [self._start], [0], -1
        # With a space in front, the first word gets the pieces that it has anywhere else.
        for chunk in _CHUNK.findall(" " + text):
            end += len(chunk)
            ids += (own := self._encoded(chunk))
            ends += [end] * len(own)
        return Pieces([*ids, self._end], [*ends, len(text) + 1])

    def of_word(self, word: str, *, after_space: bool = True) -> list[int]:
        return encode_literally(self._tokenizer, " " * after_space + word)
