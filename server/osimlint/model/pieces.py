"""Turns text into the encoder's word pieces."""

from bisect import bisect_right
from pathlib import Path
from typing import NamedTuple

from tokenizers import Tokenizer


class Pieces(NamedTuple):
    """A text's piece ids, between the start and end marks, and where each piece ends in it."""

    ids: list[int]
    ends: list[int]

    def span(self, start: int, end: int) -> range:
        """The places of the pieces that cover `text[start:end]`."""
        return range(bisect_right(self.ends, start), bisect_right(self.ends, end - 1) + 1)


class PieceMaker:
    def __init__(self, file: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(file))
        self.mask = self._tokenizer.encode("<mask>", add_special_tokens=False).ids[0]
        self.size: int = self._tokenizer.get_vocab_size()
        self._lone_space = self._tokenizer.token_to_id("▁")
        # A text that mentions "<mask>" or "<s>" means those characters.
        self._tokenizer.encode_special_tokens = True

    def of_text(self, text: str) -> Pieces:
        # With a space in front, the first word gets the pieces that it has anywhere else.
        encoding = self._tokenizer.encode(" " + text)
        ids = encoding.ids
        # A space that is a piece of its own belongs to the word after it, as in `of_word`.
        ends = [
            end - (piece != self._lone_space)
            for piece, (_, end) in zip(ids, encoding.offsets, strict=True)
        ]
        return Pieces(ids, [0, *ends[1:-1], len(text) + 1])

    def of_word(self, word: str, *, after_space: bool = True) -> list[int]:
        ids: list[int] = self._tokenizer.encode(
            " " * after_space + word, add_special_tokens=False
        ).ids
        return ids
