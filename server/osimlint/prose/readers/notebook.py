"""A Jupyter notebook, whose Markdown cells are each read as a document of their own."""

import json
from pathlib import Path

from osimlint.prose.cells import cell_at, markdown_cells
from osimlint.prose.errors import NotProseError
from osimlint.prose.formats import format_named, read_markup
from osimlint.prose.formats import ignore_edit as ignore_edit_in
from osimlint.prose.reading import Reading


def read(text: str, path: Path | None) -> Reading:
    reading = Reading(text)
    for cell in markdown_cells(text, path or "the text"):
        reading.include(read_markup(cell.source.text, format_named("markdown"), None), cell.source)
    return reading


def ignore_edit(text: str, offset: int, word: str) -> tuple[int, str] | None:
    try:
        cell = cell_at(markdown_cells(text, "the text"), offset)
    except NotProseError:
        return None
    edit = ignore_edit_in(cell.source.text, format_named("markdown"), cell.offset_of(offset), word)
    if not edit:
        return None
    return cell.span(edit[0] - 1)[1], json.dumps(edit[1], ensure_ascii=False)[1:-1]


def as_lines(text: str) -> str:
    """The cells' text at its own offsets, in the lines that a writer sees, and nothing else."""
    parts, length = [], 0
    for cell in markdown_cells(text, "the text"):
        for piece, start, _ in cell.source.pieces:
            parts += [" " * (start - length), piece]
            length = start + len(piece)
        parts.append("\n")
        length += 1
    return "".join(parts).ljust(len(text))
