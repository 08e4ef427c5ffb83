"""The Markdown cells of a Jupyter notebook, and where their text lies in its JSON."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from osimlint.prose.errors import NotProseError
from osimlint.prose.excerpt import Excerpt, Piece
from osimlint.prose.lines import LineIndex

_DECODER = json.JSONDecoder()
_GAP = re.compile(r"[\ufeff\s,:]*+")
_ESCAPE = re.compile(r"(?i:\\ud[89ab]..\\ud[c-f]..)|\\u....|\\.")


class CellPlace(NamedTuple):
    """All count from 1, and the cells count those of every kind."""

    number: int
    line: int
    column: int


@dataclass(frozen=True)
class Cell:
    number: int
    start: int
    source: Excerpt

    @cached_property
    def lines(self) -> LineIndex:
        return LineIndex(self.source.text)

    def offset_of(self, offset: int) -> int:
        """The place in the cell's text of an offset in the JSON."""
        places = range(len(self.source.text))
        return bisect_right(places, offset, key=lambda at: self.span(at)[1])

    def span(self, at: int) -> tuple[int, int]:
        """Where a character of the cell's text lies in the JSON."""
        return self.source.source_spans(at, at + 1)[0]

    def place(self, offset: int) -> CellPlace:
        return CellPlace(self.number, *self.lines.position(self.offset_of(offset)))


def markdown_cells(text: str, name: object) -> list[Cell]:
    # An editor makes a new notebook as an empty file.
    if (top := _after_gap(text, 0)) == len(text):
        return []
    try:
        _refuse_other_json(notebook := json.loads(text.removeprefix("\ufeff")), name)
    except json.JSONDecodeError as error:
        cause = f"line {error.lineno}: not valid JSON ({error.msg})"
        raise NotProseError(f"{name}: {cause}") from error
    except ValueError as error:  # Python refuses a number with thousands of digits.
        raise NotProseError(f"{name}: not a Jupyter notebook") from error
    cells = []
    found = (each for at in _cell_lists(text, top, notebook) for each in _values(text, at))
    for number, (cell, start, _) in enumerate(found, 1):
        if cell.get("cell_type") in ("markdown", "heading") and cell.get("source"):
            cells.append(Cell(number, start, _source(text, _member(text, start, "source"))))
    return cells


def cell_at(cells: list[Cell], offset: int) -> Cell:
    return cells[bisect_right(cells, offset, key=lambda cell: cell.start) - 1]


def _cell_lists(text: str, top: int, notebook: Any) -> list[int]:
    """Where each list of cells starts. Format 3 has one in each worksheet."""
    if "worksheets" not in notebook:
        return [_member(text, top, "cells")]
    sheets = _values(text, _member(text, top, "worksheets"))
    return [_member(text, start, "cells") for _, start, _ in sheets]


def _refuse_other_json(notebook: Any, name: object) -> None:
    sheets = notebook.get("worksheets", [notebook]) if isinstance(notebook, dict) else None
    if not isinstance(sheets, list) or not all(map(_has_cells, sheets)):
        raise NotProseError(f"{name}: not a Jupyter notebook")


def _has_cells(sheet: Any) -> bool:
    cells = sheet.get("cells") if isinstance(sheet, dict) else None
    return isinstance(cells, list) and all(map(_is_cell, cells))


def _is_cell(cell: Any) -> bool:
    source = cell.get("source", "") if isinstance(cell, dict) else None
    return isinstance(source, str | list) and all(isinstance(line, str) for line in source)


def _after_gap(text: str, offset: int) -> int:
    gap = _GAP.match(text, offset)
    assert gap
    return gap.end()


def _values(text: str, opening: int) -> Iterator[tuple[Any, int, int]]:
    """Those of a valid array, or the keys and values of an object, with their spans."""
    end = opening + 1
    while text[start := _after_gap(text, end)] not in "]}":
        value, end = _DECODER.raw_decode(text, start)
        yield value, start, end


def _member(text: str, opening: int, name: str) -> int:
    """Where the value of an object's key starts. Of two such keys, the last counts."""
    values = _values(text, opening)
    return [value[1] for key, value in zip(values, values, strict=True) if key[0] == name][-1]


def _source(text: str, opening: int) -> Excerpt:
    """A cell's source is a string, or an array of strings."""
    if text[opening] == '"':
        spans = [(opening, _DECODER.raw_decode(text, opening)[1])]
    else:
        spans = [(start, end) for _, start, end in _values(text, opening)]
    pieces: list[Piece] = []
    for start, end in spans:
        kept = start + 1
        for escape in _ESCAPE.finditer(text, kept, end):
            character = json.loads(f'"{escape[0]}"').encode(errors="replace").decode()
            pieces.append((text[kept : escape.start()], kept, escape.start()))
            pieces.append((character, *escape.span()))
            kept = escape.end()
        pieces.append((text[kept : end - 1], kept, end - 1))
    return Excerpt([piece for piece in pieces if piece[0]])
