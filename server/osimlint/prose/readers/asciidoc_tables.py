"""Cuts the tables of AsciiDoc into cells."""

import re
from collections.abc import Iterator
from itertools import count, islice
from typing import NamedTuple

from osimlint.prose.excerpt import Span
from osimlint.prose.lines import line_spans
from osimlint.prose.readers.delimited import delimited_cells

_SPECIFIER = re.compile(
    r"(?<!\S)(?:(?P<columns>\d{0,3})(?:\.(?P<rows>\d{1,3}))?(?P<operator>[*+]))?"
    r"[<^>]?(?:\.[<^>])?(?P<style>[adehlmsv]?)\Z"
)
_LONGEST_SPECIFIER = 12
_COLUMN = re.compile(r"(?:(\d{1,3})\*)?[^a-z]*+([a-z]?)")
_SEPARATORS = {"csv": ",", "dsv": ":", "tsv": "\t"}
_MOST_COLUMNS = 100  # Of those whose styles are followed.


class Cell(NamedTuple):
    style: str
    """AsciiDoc's letter for it: `a` holds blocks, `l` and `m` hold code."""
    lines: list[Span]


def table_cells(text: str, inside: Span, delimiter: str, attributes: str) -> Iterator[Cell]:
    separator = _SEPARATORS.get(_attribute(attributes, "format"), delimiter[0])
    is_delimited = separator not in "|!"
    separator = _attribute(attributes, "separator").replace("\\t", "\t")[:1] or separator
    if is_delimited:
        yield from (Cell("", lines) for lines in delimited_cells(text, inside, separator))
        return
    styles = _column_styles(_attribute(attributes, "cols"))
    first_lines = [start < end for start, end in islice(line_spans(text, *inside), 2)]
    has_header = "noheader" not in attributes and (
        "header" in attributes or first_lines == [True, False]
    )
    # The places, counted along the rows, that no earlier cell spans.
    spanned: set[int] = set()
    places = (place for place in count() if place not in spanned)
    for specifier, span in _specified_cells(text, inside, separator):
        style = specifier["style"] if specifier else ""
        if styles and specifier is not None:
            place = next(places)
            columns = min(int(specifier["columns"] or 1), len(styles))
            for row in range(int(specifier["rows"] or 1)):
                start = place + row * len(styles)
                spanned.update(range(start, start + columns))
            if not has_header or place >= len(styles):
                style = style or styles[place % len(styles)]
        yield Cell(style, list(line_spans(text, *span)))


def _attribute(attributes: str, name: str) -> str:
    found = re.search(rf"""\b{name} *= *(?:"([^"]*)"|'([^']*)'|([^,\]]*))""", attributes)
    return "".join(found.groups("")) if found else ""


def _column_styles(columns: str) -> list[str]:
    """Nothing, unless some column has a style that changes how it is read."""
    styles: list[str] = []
    for column in re.split("[,;]", columns)[:_MOST_COLUMNS]:
        if found := _COLUMN.match(column.strip()):
            styles += [found[2]] * int(found[1] or 1)
    return styles if len(styles) <= _MOST_COLUMNS and {"a", "l", "m"} & set(styles) else []


def _specified_cells(
    text: str, inside: Span, separator: str
) -> Iterator[tuple[dict[str, str] | None, Span]]:
    """What stands before the first separator has no specifier, and takes no place."""
    start, end = inside
    specifier = None
    for bar in re.compile(rf"(?<!\\){re.escape(separator)}").finditer(text, start, end):
        found = _SPECIFIER.search(text, max(start, bar.start() - _LONGEST_SPECIFIER), bar.start())
        yield specifier, (start, found.start() if found else bar.start())
        specifier = found.groupdict("") if found else dict.fromkeys(_SPECIFIER.groupindex, "")
        start = bar.end()
    yield specifier, (start, end)
