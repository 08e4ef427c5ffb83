"""reStructuredText, with Sphinx's roles and directives."""

import re
from collections.abc import Iterable
from itertools import takewhile
from pathlib import Path

from osimlint.prose.excerpt import Excerpt, Span
from osimlint.prose.lines import line_spans
from osimlint.prose.readers import directives
from osimlint.prose.readers.rst_elements import (
    ITEM_MARKER,
    RULE,
    Element,
    Kind,
    Line,
    element_groups,
    margin_of,
)
from osimlint.prose.readers.rst_tables import grid_cells, simple_cells
from osimlint.prose.reading import Reading

_DIRECTIVE = re.compile(r"\.\. +(?:\w+:(?!:))*([\w.+-]+) ?::(?:\s+|$)")
_FOOTNOTE = re.compile(r"\.\. +\[[\w#*.-]+\](?:\s+|$)")
_OPTION = re.compile(r":[\w -]+:(?:\s|$)")
_VERSIONS = re.compile(r"(?:\S+\s*(?:\d\S*\s*)?)?")
_SENTENCE = re.compile(r"[A-Z][a-z]* (?:\S+ ){2}")
_LINK_ROLE = ":(?:ref|doc|term|numref|download|any):"
_INLINE = re.compile(
    r"\\\s|\\(?P<prose_escaped>.)|(?<=\S:):\n\Z|(?<!\S)::\n\Z"
    # Inline markup neither starts nor ends inside a word.
    r"|(?<![\w*`|])(?:``(?P<context_literal>\S.{0,2000}?)``"
    r"|\*\*(?P<prose_strong>[^\s*].{0,2000}?)(?<![\s\\])\*\*"
    r"|\*(?P<prose_emphasis>[^\s*)\]'\",](?:[^*]|\\\*){0,2000}?|['\"]\w[^*]{0,2000})(?<![\s\\])\*"
    # The words of a link, and of the few roles that only style their text, are prose.
    r"|(?:_|:(?:dfn|emphasis|strong):)`(?P<prose_styled>[^`]+)`"
    rf"|(?:{_LINK_ROLE})?"
    rf"`(?P<prose_link>[^`<]*[^\s`<])\s+<[^<>`]+>`(?:__?|{_LINK_ROLE}|(?!:\S+:))"
    r"|`(?P<prose_anonymous>[^`<]+)`__"
    r"|(?::[\w:.+-]{1,60}:)?`[~!]?(?P<context_role>[^\s`][^`]*)`(?:__?|:[\w:.+-]+:)?"
    r"|\|(?P<context_substitution>[^\s|][^|]{0,100})(?<!\s)\|_{0,2}"
    r"|\[(?:\d+|#[\w-]*|\*)\]_|\[(?P<context_citation>[\w.-]+)\]_"
    r"|(?P<context_reference>[^\W_][\w.-]{0,100}+)(?<=_))(?!\w)",
    re.DOTALL,
)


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
            case Kind.QUOTATION:
                self._body(lines)
            case Kind.DEFINITION if first.text.endswith("::"):
                self._paragraph([first])
            case Kind.DEFINITION:
                self._paragraph([first._replace(text=first.text.partition(" : ")[0])])
                self._body(others)
            case Kind.ITEM if marker := ITEM_MARKER.match(first.text):
                self._body(_after_marker(lines, marker.end()))
            case Kind.EXPLICIT if footnote := _FOOTNOTE.match(first.text):
                self._body(_after_marker(lines, footnote.end()))
            case Kind.EXPLICIT if directive := _DIRECTIVE.match(first.text):
                self._directive(directive[1].lower(), _after_marker(lines, directive.end()))
            case Kind.EXPLICIT:
                self._note([element], reach=0)
            case Kind.GRID_TABLE | Kind.SIMPLE_TABLE:
                self._table(element)

    def _table(self, table: Element) -> None:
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
        if name in directives.VERSIONED and argument and (found := _VERSIONS.match(lines[0].text)):
            self._body([lines[0].after(found.end(), lines[0].indent), *argument[1:], *body])
        elif name in directives.ADMONITIONS or name in directives.TITLED:
            self._body(argument + body)
        elif name in directives.CONTAINERS or (
            # A project's own directive holds prose if it opens like a sentence.
            name not in directives.VERBATIM
            and _SENTENCE.match(next((line.text for line in body if line.text), ""))
        ):
            self._body(body)

    def _paragraph(self, lines: list[Line]) -> None:
        joined = Excerpt.of_lines(self._text, [line.span for line in lines])
        inline = Reading(joined.text)
        inline.copy_marked(_INLINE, 0, len(joined.text))
        inline.end_block()
        self.reading.include(inline, joined)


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
    return [first.after(length, margin), *others]
