"""Cuts the grid and simple tables of reStructuredText into cells, each a list of lines."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise

from osimlint.prose.excerpt import Span

_GRID_RULE = re.compile(r"\+[-=]++(?=\+)")
_SIMPLE_RULE = re.compile(r" *+[-=]{2}[-= ]*+|-(?: +-++)++")


def grid_cells(text: str, lines: list[Span]) -> Iterator[list[Span]]:
    columns = sorted({column for line in lines for column in _corners(text, line)})
    cells: dict[int, list[Span]] = {}
    for line in lines:
        offsets = _column_offsets(text, line)
        edges = [
            (column, offsets[column])
            for column in columns[: bisect_left(columns, len(offsets) - 1)]
            if text[offsets[column]] in "+|"
        ]
        # A row that is out of line with the borders still has its text read.
        if edges and edges[-1][1] < line[1] - 1:
            edges.append((len(offsets), line[1] - (text[line[1] - 1] in "+|")))
        for (column, left), (_, right) in pairwise(edges):
            if not _GRID_RULE.match(text, left, right + 1):
                cells.setdefault(column, []).append((left + 1, right))
            elif column in cells:
                yield cells.pop(column)
    yield from cells.values()


def _corners(text: str, line: Span) -> Iterator[int]:
    for rule in _GRID_RULE.finditer(text, *line):
        yield from (rule.start() - line[0], rule.end() - line[0])


def simple_cells(text: str, lines: list[Span]) -> Iterator[list[Span]]:
    columns = [found.start() for found in re.finditer("=+", text[slice(*lines[0])])]
    row: dict[int, list[Span]] = {}
    blank: list[Span] = []
    for line in lines:
        if line[0] == line[1]:
            blank = [line]
            continue
        parts = _simple_parts(text, line, columns)
        is_rule = _SIMPLE_RULE.fullmatch(text, *line)
        if is_rule or text[slice(*parts[0])].strip():
            yield from row.values()
            row = {}
        for column, part in enumerate([] if is_rule else parts):
            row.setdefault(column, []).extend([*blank, part])
        blank = []
    yield from row.values()


def _simple_parts(text: str, line: Span, columns: list[int]) -> list[Span]:
    """A line's share of each column that it reaches."""
    offsets = _column_offsets(text, line)
    edges = [line[1]]
    for column in reversed(columns[1 : bisect_left(columns, len(offsets))]):
        # Text that runs across the gap between two columns is one cell.
        start = offsets[column]
        edges.append(start if text[start - 1] in " \t" else edges[-1])
    return list(pairwise([line[0], *reversed(edges)]))


def _column_offsets(text: str, line: Span) -> Sequence[int]:
    """The offset of each column on a line, and of the line's end."""
    start, end = line
    if text[start:end].isascii():
        return range(start, end + 1)
    return [offset for offset in range(start, end) for _ in range(_width(text[offset]))] + [end]


def _width(character: str) -> int:
    if unicodedata.combining(character):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
