"""Text put together from pieces of a source, which knows where each part came from."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import Protocol

Span = tuple[int, int]
# Some text and the source span that it stands for. Where the two are equally long they
# correspond character by character; otherwise the text stands for the span as a whole.
Piece = tuple[str, int, int]
# A source span and the text that takes its place.
Edit = tuple[int, int, str]


class Excerpt:
    def __init__(self, pieces: Sequence[Piece]) -> None:
        texts = [piece[0] for piece in pieces]
        self.text = "".join(texts)
        self.pieces = pieces
        self._starts = [0, *accumulate(map(len, texts))]

    @classmethod
    def of_lines(cls, source: str, lines: Iterable[Span]) -> Excerpt:
        """Some spans of the source, each on a line of its own."""
        pieces: list[Piece] = []
        for start, end in lines:
            pieces += [(source[start:end], start, end), ("\n", end, end)]
        return cls(pieces)

    @classmethod
    def rewritten(
        cls, source: str, pattern: re.Pattern[str], replace: Callable[[re.Match[str]], str]
    ) -> Excerpt:
        """The source, as `pattern.sub` would change it."""
        matches = pattern.finditer(source)
        return cls.edited(source, ((*found.span(), replace(found)) for found in matches))

    @classmethod
    def edited(cls, source: str, edits: Iterable[Edit]) -> Excerpt:
        """The source after edits that are in order and do not overlap."""
        pieces: list[Piece] = []
        kept = 0
        for start, end, replacement in edits:
            if replacement != source[start:end]:
                pieces += [(source[kept:start], kept, start), (replacement, start, end)]
                kept = end
        return cls([*pieces, (source[kept:], kept, len(source))])

    def source_spans(self, start: int, end: int) -> list[Span]:
        """The source of `text[start:end]`: one span for each piece that it touches."""
        first = min(bisect_right(self._starts, start), len(self.pieces)) - 1
        last = min(bisect_left(self._starts, end), len(self.pieces))
        spans = []
        for index in range(first, max(last, first + 1)):
            text, source_start, source_end = self.pieces[index]
            if len(text) == source_end - source_start:
                shift = source_start - self._starts[index]
                spans.append((max(source_start, start + shift), min(source_end, end + shift)))
            elif text or index == first:
                spans.append((source_start, source_end))
        return spans


class Derived(Protocol):
    def source_spans(self, start: int, end: int) -> list[Span]: ...


# Where a text that was read on its own lies in the source: at an offset, or scattered through it.
Place = int | Derived


def locate(spans: list[Span], place: Place) -> list[Span]:
    """Where spans of a text lie in the source that the text was taken from."""
    if isinstance(place, int):
        return [(start + place, end + place) for start, end in spans]
    return [found for span in spans for found in place.source_spans(*span)]
