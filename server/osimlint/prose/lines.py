"""Offsets to lines and columns, and back."""

import re
from bisect import bisect_right

LINE_END = re.compile(r"\r\n?|\n")


class LineIndex:
    """Lines end at LF, CRLF or CR only. Lines and columns count code points from 1."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._starts = [0, *(line_end.end() for line_end in LINE_END.finditer(text))]

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset."""
        line = bisect_right(self._starts, offset)
        return line, offset - self._starts[line - 1] + 1

    def offset(self, line: int, column: int) -> int:
        """The offset of a line and column, or of the nearest place that exists."""
        start, end = self.line_span(line)
        return min(start + max(column, 1) - 1, end)

    def line_span(self, line: int) -> tuple[int, int]:
        """Where a line starts and ends, without its line end."""
        if line > len(self._starts):
            return len(self._text), len(self._text)
        start = self._starts[max(line, 1) - 1]
        line_end = LINE_END.search(self._text, start)
        return start, line_end.start() if line_end else len(self._text)
