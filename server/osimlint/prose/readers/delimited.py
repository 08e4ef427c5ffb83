"""Cuts comma-separated values, as tables in markup may be written, into cells."""

import re
from collections.abc import Iterator

from osimlint.prose.excerpt import Span
from osimlint.prose.lines import line_spans


def delimited_cells(text: str, span: Span, delimiter: str) -> Iterator[list[Span]]:
    """The lines of each cell, without the quotes around it."""
    other = rf"[^\n{re.escape(delimiter)}]"
    pattern = re.compile(rf'"((?:[^"]|"")*+)"|((?!\s){other}+)')
    for cell in pattern.finditer(text, *span):
        yield list(line_spans(text, *cell.span(cell.lastindex or 0)))
