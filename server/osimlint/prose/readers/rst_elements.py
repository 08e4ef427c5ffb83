"""The block structure of reStructuredText.

docutils gives no offsets, and tree-sitter-rst hangs on deep indentation and drops
paragraphs that hold " : ".
"""

import re
from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from osimlint.prose.excerpt import Span

_ENUMERATOR = r"\(?(?:\d+|#|[a-zA-Z]|[ivx]+|[IVX]+)[.)]"
_OPTION = r"(?:--?|/)\w[\w-]*(?:[ =](?:\w[\w-]*|<[^<>]+>))?"
ITEM_MARKER = re.compile(
    rf"(?:[-*+•‣⁃|]|(?P<enumerator>{_ENUMERATOR})"
    rf"|(?::(?![: ])(?:[^:`]|:(?=[^\s`]))+:|{_OPTION}(?:, {_OPTION})*(?=  |$)))(?:\s+|$)"
)
RULE = re.compile(r"([!-/:-@\[-`{-~])\1+")
_EXPLICIT = re.compile(r"\.\.(?: |$)|__ ")
_TARGET = re.compile(r"\.\. +_|__ ")
_SUBSTITUTION = re.compile(r"\.\. +\|")
_GRID_BORDER = re.compile(r"\+-[-+]*\+")
_SIMPLE_BORDER = re.compile(r"=+(?: +=+)+")
_LATER_BORDER = re.compile(r"=[ =]*")


class Line(NamedTuple):
    text: str
    """Without the white space around it."""
    start: int
    indent: int

    @classmethod
    def at(cls, source: str, span: Span) -> Line:
        line = source[span[0] : span[1]]
        margin = line[: len(line) - len(line.lstrip())]
        return cls(line.strip(), span[0] + len(margin), len(margin.expandtabs()))

    @property
    def span(self) -> Span:
        return self.start, self.start + len(self.text)

    def after(self, length: int, indent: int) -> Line:
        return Line(self.text[length:], self.start + length, indent)


class Kind(Enum):
    PARAGRAPH = auto()
    QUOTATION = auto()
    LITERAL = auto()
    DOCTEST = auto()
    ITEM = auto()
    DEFINITION = auto()
    EXPLICIT = auto()
    TARGET = auto()
    GRID_TABLE = auto()
    SIMPLE_TABLE = auto()


class Element(NamedTuple):
    kind: Kind
    lines: list[Line]


def margin_of(lines: list[Line]) -> int:
    return min((line.indent for line in lines if line.text), default=0)


def element_groups(lines: list[Line]) -> list[list[Element]]:
    """The outermost elements, grouped so that a comment between two groups changes nothing."""
    groups: list[list[Element]] = []
    previous = None
    for element in _Splitter(lines).elements():
        if previous is not None and (
            element.kind in (Kind.QUOTATION, Kind.LITERAL)
            or previous is Kind.TARGET
            or (element.kind is previous and previous in (Kind.ITEM, Kind.DEFINITION))
        ):
            groups[-1].append(element)
        else:
            groups.append([element])
        previous = element.kind
    return groups


class _Splitter:
    def __init__(self, lines: list[Line]) -> None:
        # A final blank line ends every element.
        self._lines = [*lines, Line("", 0, 0)]
        self._margin = margin_of(lines)

    def elements(self) -> Iterator[Element]:
        index = 0
        announces_literal = False
        while index < len(self._lines):
            if not self._lines[index].text:
                index += 1
                continue
            kind, end = self._element_at(index, announces_literal)
            yield Element(kind, self._lines[index:end])
            announces_literal = kind is Kind.PARAGRAPH and self._lines[end - 1].text.endswith("::")
            index = end

    def _element_at(self, index: int, announces_literal: bool) -> tuple[Kind, int]:
        line, following = self._lines[index : index + 2]
        if line.indent > self._margin:
            return Kind.LITERAL if announces_literal else Kind.QUOTATION, self._indented_end(index)
        if _TARGET.match(line.text):
            return Kind.TARGET, self._run_end(index, lambda later: later.indent > self._margin)
        if _EXPLICIT.match(line.text):
            is_empty = line.text == ".." and not following.text
            kind = Kind.TARGET if _SUBSTITUTION.match(line.text) else Kind.EXPLICIT
            return kind, index + 1 if is_empty else self._indented_end(index)
        # A literal block need not be indented if each of its lines starts with the same sign.
        if announces_literal and line.text[0] in ">$%#!;/@~":
            return Kind.LITERAL, self._run_end(index, lambda later: later.text[0] == line.text[0])
        if line.text.startswith(">>> "):
            return Kind.DOCTEST, self._run_end(index)
        if _GRID_BORDER.fullmatch(line.text):
            return Kind.GRID_TABLE, self._run_end(index, lambda later: later.text[0] in "+|")
        if _SIMPLE_BORDER.fullmatch(line.text):
            return Kind.SIMPLE_TABLE, self._simple_table_end(index)
        is_indented = following.indent > self._margin
        # "A. Einstein was" starts a list only if what follows it could be part of one.
        if (marker := ITEM_MARKER.match(line.text)) and (
            not marker["enumerator"]
            or not following.text
            or is_indented
            or ITEM_MARKER.match(following.text)
        ):
            return Kind.ITEM, self._indented_end(index)
        if following.text and is_indented and not RULE.fullmatch(line.text):
            return Kind.DEFINITION, self._indented_end(index)
        return Kind.PARAGRAPH, self._paragraph_end(index)

    def _run_end(self, index: int, belongs: Callable[[Line], bool] = bool) -> int:
        """The first later line that is blank or does not belong."""
        index += 1
        while self._lines[index].text and belongs(self._lines[index]):
            index += 1
        return index

    def _indented_end(self, index: int) -> int:
        end = index + 1
        for later in range(end, len(self._lines)):
            if (line := self._lines[later]).text:
                if line.indent <= self._margin:
                    break
                end = later + 1
        return end

    def _paragraph_end(self, index: int) -> int:
        """A title counts as a paragraph, with its overline and underline."""
        end = index + 1
        while (line := self._lines[end]).text:
            end += 1
            if RULE.fullmatch(line.text):
                break
            if line.indent > self._margin and end > index + 2:
                return end - 1
        return end

    def _simple_table_end(self, index: int) -> int:
        """A table with no bottom border ends at a blank line."""
        last_border = index
        for later in range(index + 1, len(self._lines)):
            line = self._lines[later]
            if line.indent == self._margin and _LATER_BORDER.fullmatch(line.text):
                if len(line.text) != len(self._lines[index].text):
                    break
                if last_border > index or not self._lines[later + 1].text:
                    return later + 1
                last_border = later
        return self._run_end(last_border, lambda line: not _LATER_BORDER.fullmatch(line.text))
