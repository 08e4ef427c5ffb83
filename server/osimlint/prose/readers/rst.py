"""reStructuredText, with Sphinx's roles and directives."""

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import takewhile
from pathlib import Path

from osimlint.prose.excerpt import Excerpt, Span
from osimlint.prose.lines import line_spans
from osimlint.prose.readers import directives, names
from osimlint.prose.readers.delimited import delimited_cells
from osimlint.prose.readers.rst_elements import (
    ITEM_MARKER,
    RULE,
    Element,
    Kind,
    Line,
    element_groups,
    margin_of,
)
from osimlint.prose.readers.rst_inline import SIMPLE_NAME, read_inline, referenced_names
from osimlint.prose.readers.rst_tables import grid_cells, simple_cells
from osimlint.prose.reading import Reading

_DIRECTIVE = re.compile(r"\.\. +(?:\|[^|]+\| +)?(?:\w+:(?!:))*([\w.+-]+) ?::(?:\s+|$)")
_FOOTNOTE = re.compile(rf"\.\. +\[(?:[#*]|#?{SIMPLE_NAME})\](?:\s+|$)")
_OPTION = re.compile(r":([\w -]+):(?:\s+|$)")
_VERSIONS = re.compile(r"(?:\S+\s*(?:\d\S*\s*)?)?")
_SENTENCE = re.compile(r"(?:[-*] )?[A-Z][a-z]* (?:\S+ ){2}")
_BULLET = re.compile(r"(?:[-*+•‣⁃]|\(?[\w#]+[.)]) +")
_CODE_NAME = re.compile(r"code|literal|listing|source|console|terminal|shell|output|exec|plot|uml")
_QUOTATIONS = names("epigraph highlights pull-quote")
# Their argument is prose, as an admonition's is.
_WITH_TEXT = names("replace header footer contents line-block compound csv-table")


def read(text: str, path: Path | None) -> Reading:
    document = _Document(text)
    document.read_spans(line_spans(text))
    return document.reading


def ignore_edit(text: str, offset: int, word: str) -> tuple[int, str] | None:
    """A comment before the outermost element, since one inside a list or table would split it."""
    groups = element_groups([Line.at(text, span) for span in line_spans(text)])
    earlier = [group[0].lines[0] for group in groups if group[0].lines[0].start <= offset]
    # A comment would swallow the indented lines after it.
    if not earlier or earlier[-1].indent:
        return None
    start = earlier[-1].start
    gap = "" if start == 0 or text.endswith("\n\n", 0, start) else "\n"
    return start, f"{gap}.. osimlint: ignore-next-line {word}\n\n"


class _Document:
    def __init__(self, text: str) -> None:
        self.reading = Reading(text)
        self._text = text

    @cached_property
    def _referenced(self) -> set[str]:
        return referenced_names(self._text)

    def read_spans(self, spans: Iterable[Span]) -> None:
        self._body([Line.at(self._text, span) for span in spans])

    def _body(self, lines: list[Line]) -> None:
        comments: list[Element] = []
        for group in element_groups(lines):
            is_comment = _is_comment(group[0])
            if is_comment:
                comments.append(group[0])
            else:
                self._note(comments, reach=group[-1].lines[-1].span[1])
            for element in group[is_comment:]:
                self._element(element)
        self._note(comments, reach=0)

    def _note(self, comments: list[Element], reach: int) -> None:
        while comments:
            lines = comments.pop().lines
            self.reading.comment(lines[0].start, lines[-1].span[1], reach)

    def _element(self, element: Element) -> None:
        first, *others = lines = element.lines
        match element.kind:
            case Kind.PARAGRAPH:
                self._paragraph([line for line in lines if not RULE.fullmatch(line.text)])
                # A title must fit its underline, and is the name of its section.
                if lines[-1].text != "::" and RULE.fullmatch(lines[-1].text):
                    self.reading.protect(*_span_of(lines))
            case Kind.QUOTATION:
                self.reading.quote(*_span_of(lines))
                self._body(lines)
            case Kind.DEFINITION if first.text.endswith("::"):
                self._paragraph([first])
            case Kind.DEFINITION:
                term, separator, classifier = first.text.partition(" : ")
                self._paragraph([first._replace(text=term)])
                # A short classifier is usually the name of a type.
                if classifier.count(" ") >= 3:
                    self._paragraph([first.after(len(term + separator), first.indent)])
                self._body(others)
            case Kind.ITEM if marker := ITEM_MARKER.match(first.text):
                self._body(_after_marker(lines, marker.end()))
            case Kind.EXPLICIT if footnote := _FOOTNOTE.match(first.text):
                self._body(_after_marker(lines, footnote.end()))
            case Kind.EXPLICIT | Kind.TARGET if directive := _DIRECTIVE.match(first.text):
                self._directive(directive[1].lower(), _after_marker(lines, directive.end()))
            case Kind.EXPLICIT:
                self._note([element], reach=0)
            case Kind.GRID_TABLE | Kind.SIMPLE_TABLE:
                self._table(element)

    def _table(self, table: Element) -> None:
        self.reading.protect(*_span_of(table.lines))
        margin = margin_of(table.lines)
        rows = [
            (max(line.start - line.indent + margin, 0), line.span[1]) if line.text else line.span
            for line in table.lines
        ]
        cells = grid_cells if table.kind is Kind.GRID_TABLE else simple_cells
        for cell in cells(self._text, rows):
            self.read_spans(cell)

    def _directive(self, name: str, lines: list[Line]) -> None:
        # The argument comes first, then the options, and after a blank line the body.
        head = [lines[0], *takewhile(lambda line: line.text, lines[1:])]
        argument = list(takewhile(lambda line: not _OPTION.match(line.text), head))
        body = lines[len(head) :]
        options = self._options(head[len(argument) :])
        if name in _QUOTATIONS:
            self.reading.quote(*_span_of(lines))
        if name == "glossary":
            margin = margin_of(body)
            for term in (line for line in body if line.indent == margin):
                self.reading.protect(*term.span)
        if name in directives.VERSIONED and argument and (found := _VERSIONS.match(lines[0].text)):
            self._body([lines[0].after(found.end(), lines[0].indent), *argument[1:], *body])
        elif name == "csv-table":
            self._body(argument)
            self._csv_table(body, options.get("delim", ","))
        elif name in directives.ADMONITIONS or name in directives.TITLED or name in _WITH_TEXT:
            self._body(argument + body)
        elif name in directives.CONTAINERS:
            self._body(body)
        elif name not in directives.VERBATIM and not _CODE_NAME.search(name):
            self._own_directive(argument)
            self._own_directive(body)

    def _options(self, lines: list[Line]) -> dict[str, str]:
        """Read the options that readers see, and return the first line of each option."""
        options = {}
        for group in element_groups(lines):
            for _, field in group:
                if option := _OPTION.match(field[0].text):
                    options[option[1]] = field[0].text[option.end() :]
                    if option[1] in ("alt", "caption", "description", "synopsis"):
                        self._body(_after_marker(field, option.end()))
        return options

    def _own_directive(self, lines: list[Line]) -> None:
        """It holds prose if a line opens like a sentence. That is a guess, so no fix is sure."""
        margin = margin_of(lines)
        if any(line.indent == margin and _SENTENCE.match(line.text) for line in lines):
            self.reading.quote(*_span_of(lines))
            self._body(lines)

    def _csv_table(self, lines: list[Line], delimiter: str) -> None:
        if lines and len(delimiter) == 1:
            for cell in delimited_cells(self._text, _span_of(lines), delimiter):
                first, *others = (Line.at(self._text, span) for span in cell)
                self._body(_after_marker([first, *others], 0))

    def _paragraph(self, lines: list[Line]) -> None:
        joined = Excerpt.of_lines(self._text, [line.span for line in lines])
        inline = read_inline(joined.text, lambda name: name in self._referenced)
        self.reading.include(inline, joined)


def _span_of(lines: list[Line]) -> Span:
    return lines[0].start, lines[-1].span[1]


def _is_comment(element: Element) -> bool:
    opening = element.lines[0].text
    return element.kind is Kind.EXPLICIT and not (
        _DIRECTIVE.match(opening) or _FOOTNOTE.match(opening)
    )


def _after_marker(lines: list[Line], length: int) -> list[Line]:
    """The lines of an element, with the first cut after its marker and aligned with the others."""
    first, *others = lines
    margin = margin_of(others)
    # What follows "::" may be all literal, and then says nothing of the element's own margin.
    if first.text[length:].endswith("::"):
        margin = min(margin, first.indent + min(length, 3))
    # After a bullet, the text's column is the margin, and a deeper paragraph is a quotation.
    elif others and not others[0].text and _BULLET.fullmatch(first.text, 0, length):
        margin = min(margin, first.indent + length)
    return [first.after(length, margin), *others]
