"""Cuts the grid and simple tables of reStructuredText into cells, each a list of lines."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise

from osimlint.prose.excerpt import Span

_GRID_RULE = re.compile(r"\+[-=]+(?=\+)")
_SIMPLE_RULE = re.compile(r"[-= ]*[-=]{2}[-= ]*")


def grid_cells(text: str, lines: list[Span]) -> Iterator[list[Span]]:
    columns = {column for line in lines for column in _corners(text, line)}
    cells: dict[int, list[Span]] = {}
    for line in lines:
        offsets = _column_offsets(text, line)
        edges = [
            (column, offsets[column])
            for column in sorted(columns)
            if column < len(offsets) - 1 and text[offsets[column]] in "+|"
        ]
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
    row: list[list[Span]] = []
    for line in lines:
        offsets = _column_offsets(text, line)
        starts = [offsets[min(column, len(offsets) - 1)] for column in columns]
        # Text that runs across the gap between two columns is one cell.
        edges = [
            start if start == starts[0] or text[start - 1] == " " else line[1] for start in starts
        ]
        edges = [min(edges[index:]) for index in range(len(edges))]
        parts = list(pairwise([*edges, line[1]]))
        is_rule = _SIMPLE_RULE.fullmatch(text, *line)
        if is_rule or text[slice(*parts[0])].strip() or not row:
            yield from row
            row = [[] for _ in columns]
        if not is_rule:
            for cell, part in zip(row, parts, strict=True):
                cell.append(part)
    yield from row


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
