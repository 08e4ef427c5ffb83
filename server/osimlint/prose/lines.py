"""Offsets to lines and columns, and back."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate

from osimlint.prose.excerpt import Span

LINE_END = re.compile(r"\r\n?|\n")


class LineIndex:
    """Lines end at LF, CRLF or CR only. Lines and columns count code points from 1."""

    def __init__(self, text: str) -> None:
        self._text = text
        lines = text.replace("\r\n", " \n").replace("\r", "\n").split("\n")[:-1]
        self._starts = [0, *accumulate([len(line) + 1 for line in lines])]

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset."""
        line = bisect_right(self._starts, offset)
        return line, offset - self._starts[line - 1] + 1

    def offset(self, line: int, column: int) -> int:
        """The offset of a line and column, or of the nearest place that exists."""
        start, end = self.line_span(line)
        return min(start + max(column, 1) - 1, end)

    def line_span(self, line: int) -> Span:
        """Where a line starts and ends, without its line end."""
        line = max(line, 1)
        if line > len(self._starts):
            return len(self._text), len(self._text)
        start = self._starts[line - 1]
        if line == len(self._starts):
            return start, len(self._text)
        following = self._starts[line]
        return start, following - (2 if self._text.endswith("\r\n", start, following) else 1)


class Tidied:
    """A text as readers expect it: with no byte order mark, and LF for every line end."""

    def __init__(self, source: str) -> None:
        self._source = source.removeprefix("\ufeff")
        self._mark = len(source) - len(self._source)
        self.text = self._source
        if "\r" in source:
            self.text = self.text.replace("\r\n", "\n").replace("\r", "\n")

    def source_spans(self, start: int, end: int) -> list[Span]:
        return [(self._source_offset(start), self._source_offset(end))]

    def _source_offset(self, offset: int) -> int:
        return self._mark + offset + bisect_left(self._shortened, offset)

    @cached_property
    def _shortened(self) -> list[int]:
        """Where in `text` an LF stands for a CRLF."""
        return [pair.start() - n for n, pair in enumerate(re.finditer("\r\n", self._source))]


def line_spans(text: str, start: int = 0, end: int | None = None) -> Iterator[Span]:
    """The lines in a text whose line ends are all LF, as a reader's are."""
    end = len(text) if end is None else end
    while (line_end := text.find("\n", start, end)) >= 0:
        yield start, line_end
        start = line_end + 1
    yield start, end


def line_around(text: str, offset: int) -> Span:
    """The line that holds an offset, in a text whose line ends are all LF."""
    return text.rfind("\n", 0, offset) + 1, next(line_spans(text, offset))[1]
