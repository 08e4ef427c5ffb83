"""The blocks of AsciiDoc, in the syntax of Asciidoctor."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from osimlint.prose.descriptions import read_attributes
from osimlint.prose.excerpt import Excerpt, Span
from osimlint.prose.lines import line_around, line_spans
from osimlint.prose.readers import names
from osimlint.prose.readers.asciidoc_inline import read_image, read_inline
from osimlint.prose.readers.asciidoc_tables import table_cells
from osimlint.prose.reading import Reading

_DELIMITER = re.compile(
    r"(?P<verbatim>-{4,}|\.{4,}|\+{4,}|/{4,})|(?P<fence>`{3,}+)[^`]*"
    r"|(?P<table>[|!,:]={3,})|={4,}|\*{4,}|_{4,}|--"
)
_ATTRIBUTE_LIST = re.compile(r"\[(?:[\w.#%,\"'{].*|\[[^\]]*\])?\]")
_STYLE = re.compile(r"\[(,|[\w-]++(?! *=))")
_VERBATIM_STYLES = names(
    """, source listing literal pass comment stem latexmath asciimath synopsis plantuml ditaa
    graphviz mermaid"""
)
_QUOTATION_STYLES = names("quote verse")
_CONDITIONAL = re.compile(r"(?:ifn?def::[^\s\[]*+\[(.*)\]|(?:ifeval|endif)::[^\s\[]*+\[.*\])")
_INCLUDE = re.compile(r"include::[^\s\[][^\[]*+\[.*\]")
_BLOCK_MACRO = re.compile(r"[a-z]\w*+::(?:[^\s\[][^\[]*+)?\[.*\]|'{3,}|<{3,}|~{4,}|\^{4,}")
_ATTRIBUTE_ENTRY = re.compile(r":!?\w[^:\s]*+:(?:\s++|$)")
_SECTION_TITLE = re.compile(r"(?:={1,6}|#{1,6})[ \t]+")
_BLOCK_TITLE = re.compile(r"\.(?=\.?[^\s.])")
_ITEM = re.compile(
    r"(?:\s*+(?:\*++|[-•]|\.++|\d++\.|[a-zA-Z]\.|[IVXivx]++\))|<(?:\d+|\.)>)[ \t]++(?:\[[ x*]\] +)?"
)
_TERM = re.compile(r"\s*+(\S.{0,200}?)(?::{2,4}|;;)(?:\s+|$)")
_LABEL = re.compile(r"(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION): ")
_SENTENCE = re.compile(r"[A-Z][a-z]*+,? (?:[a-z]++,? ){3}")
_REFERENCE = re.compile(r"(?:<<|xref:)(?:[^#<>,\[\s]{0,200}+#)?([^<>,\[]{1,200}+)")
_NOT_IN_NAMES = re.compile(r"[\W_]+")


class _Line(NamedTuple):
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def after(self, length: int) -> _Line:
        return _Line(self.text[length:], self.start + length)


def read(text: str, path: Path | None) -> Reading:
    document = _Document(text)
    _Blocks(document, document.lines(line_spans(text))).read_document()
    return document.reading


def ignore_edit(text: str, offset: int, word: str) -> tuple[int, str]:
    start = line_around(text, offset)[0]
    # After a blank line, a comment would split a list in two.
    if _ITEM.match(text, start) or _TERM.match(text, start, line_around(text, offset)[1]):
        while start > 1 and text[start - 2] == "\n":
            start -= 1
    return start, f"// osimlint: ignore-next-line {word}\n"


class _Document:
    def __init__(self, text: str) -> None:
        self.reading = Reading(text)
        self.text = text

    def lines(self, spans: Iterable[Span]) -> list[_Line]:
        """Conditions are not known, so every branch is read."""
        lines = []
        for start, end in spans:
            line = _Line(self.text[start:end].rstrip(), start)
            if not (conditional := _CONDITIONAL.fullmatch(line.text)):
                lines.append(line)
            elif conditional[1]:
                lines.append(_Line(conditional[1], start + conditional.start(1)))
        return lines

    def paragraph(self, lines: list[_Line]) -> None:
        spans = [(line.start, line.end) for line in lines if not self.take_comment(line)]
        if spans:
            joined = Excerpt.of_lines(self.text, spans)
            self.reading.include(read_inline(joined.text), joined)

    def section_title(self, line: _Line) -> None:
        """A reference may name a section by its title, or by the ID that is made from that."""
        self.paragraph([line])
        if _as_name(line.text) in self._referenced:
            self.reading.protect(line.start, line.end)

    @cached_property
    def _referenced(self) -> set[str]:
        return set(map(_as_name, _REFERENCE.findall(self.text)))

    def take_comment(self, line: _Line) -> bool:
        is_comment = line.text.startswith("//") and not line.text.startswith("///")
        if is_comment:
            self.reading.comment(line.start, line.end)
        return is_comment


class _Blocks:
    """The document, or the inside of a block. A method returns the index of the next line."""

    def __init__(self, document: _Document, lines: list[_Line]) -> None:
        self._document = document
        self._reading = document.reading
        # A final blank line ends every paragraph.
        self._lines = [*lines, _Line("", lines[-1].end if lines else 0)]
        self._has_sections = self._in_list = False
        self._attributes = self._style = ""

    def read_document(self) -> None:
        self._has_sections = True
        self.read()

    def read(self) -> None:
        index = 0
        while index < len(self._lines):
            index = self._metadata(index) or self._block(index)

    def _metadata(self, index: int) -> int | None:
        """Take in a line that is no block, and leaves the attributes to the next one."""
        line = self._lines[index]
        if not line.text or self._document.take_comment(line):
            return index + 1
        if _ATTRIBUTE_LIST.fullmatch(line.text):
            self._attributes = (self._attributes + line.text)[-2000:]
            read_attributes(self._reading, line.start, line.end)
            if style := _STYLE.match(line.text):
                self._style = style[1]
        elif line.text == "+":
            self._in_list = True
        elif title := _BLOCK_TITLE.match(line.text):
            self._document.paragraph([line.after(title.end())])
        elif entry := _ATTRIBUTE_ENTRY.match(line.text):
            return self._attribute_entry(index, entry.end())
        else:
            return None
        return index + 1

    def _attribute_entry(self, index: int, name_length: int) -> int:
        lines = [self._lines[index].after(name_length)]
        while lines[-1].text.endswith(" \\"):
            lines[-1] = lines[-1]._replace(text=lines[-1].text[:-2])
            lines.append(self._lines[index + len(lines)])
        if _SENTENCE.match(lines[0].text) or self._lines[index].text.startswith(":description:"):
            self._document.paragraph(lines)
        return index + len(lines)

    def _block(self, index: int) -> int:
        line = self._lines[index]
        style, attributes = self._style, self._attributes
        self._attributes = self._style = ""
        in_list, self._in_list = self._in_list, False
        if delimiter := _DELIMITER.fullmatch(line.text):
            end = self._delimited(index, delimiter, style, attributes)
        elif _BLOCK_MACRO.fullmatch(line.text):
            read_image(self._reading, line.start, line.end)
            end = index + 1
        elif not in_list and (after_title := self._title(index)):
            end = after_title
        elif style in _VERBATIM_STYLES:
            end = self._run_end(index, lambda text: False)
        elif marker := _ITEM.match(line.text) or _TERM.match(line.text):
            end = self._item(index, marker)
        elif line.text[0].isspace() and style not in ("normal", *_QUOTATION_STYLES):
            end = self._run_end(index, _is_sibling if in_list else _interrupts)
        else:
            end = self._paragraph(index, in_list)
        if style in _QUOTATION_STYLES:
            self._reading.quote(line.start, self._lines[end - 1].end)
        # A list goes on from a line that follows its last block directly.
        if in_list and end < len(self._lines) and self._lines[end].text:
            self._in_list = True
        return end

    def _run_end(self, index: int, ends: Callable[[str], object]) -> int:
        index += 1
        while (text := self._lines[index].text) and text != "+" and not ends(text):
            index += 1
        return index

    def _title(self, index: int) -> int | None:
        line, following = self._lines[index : index + 2]
        if marker := _SECTION_TITLE.match(line.text):
            self._document.section_title(line.after(marker.end()))
            return self._after_header(index + 1) if marker[0] == "= " else index + 1
        if self._has_sections and _is_underline(following.text, line.text):
            self._document.paragraph([line])
            self._reading.protect(line.start, line.end)
            return index + 2
        return None

    def _after_header(self, index: int) -> int:
        """The lines that name the authors and the revision are not prose."""
        for _ in range(2):
            while self._lines[index].text.startswith((":", "//")) and (
                end := self._metadata(index)
            ):
                index = min(end, len(self._lines) - 1)
            text = self._lines[index].text
            if not text or _interrupts(text) or _SENTENCE.match(text) or _ITEM.match(text):
                break
            index += 1
        return index

    @cached_property
    def _indexes(self) -> dict[str, list[int]]:
        indexes = defaultdict(list)
        for index, line in enumerate(self._lines):
            indexes[line.text].append(index)
        return indexes

    def _delimited(self, index: int, delimiter: re.Match[str], style: str, attributes: str) -> int:
        opener = self._lines[index]
        closers = self._indexes[delimiter["fence"] or opener.text]
        later = bisect_right(closers, index)
        is_closed = later < len(closers)
        end = closers[later] if is_closed else len(self._lines) - 1
        inside = self._lines[index + 1 : end]
        is_verbatim = delimiter["verbatim"] or delimiter["fence"]
        if is_verbatim or (opener.text == "--" and style in _VERBATIM_STYLES):
            if not is_closed:
                self._reading.unclosed(f"the block that opens with {opener.text[:4]}", opener.start)
        elif delimiter["table"]:
            self._table(inside, opener.text, attributes, is_closed)
        else:
            if opener.text[0] == "_":
                self._reading.quote(opener.start, self._lines[end].end)
            if style == "verse":
                self._plain_paragraphs(inside)
            else:
                _Blocks(self._document, inside).read()
        return end + 1

    def _table(self, lines: list[_Line], delimiter: str, attributes: str, is_closed: bool) -> None:
        if not lines:
            return
        inside = lines[0].start, lines[-1].end
        # Without its end, a table's last cell is the rest of the document.
        attributes = attributes if is_closed else ""
        for style, spans in table_cells(self._document.text, inside, delimiter, attributes):
            first, *others = self._document.lines(spans) or [_Line("", 0)]
            cell = [first.after(len(first.text) - len(first.text.lstrip())), *others]
            if style == "a" or not is_closed:
                _Blocks(self._document, cell).read()
            elif style not in ("l", "m"):
                self._plain_paragraphs(cell)

    def _plain_paragraphs(self, lines: list[_Line]) -> None:
        paragraph: list[_Line] = []
        for line in [*lines, _Line("", 0)]:
            if line.text and not _INCLUDE.fullmatch(line.text):
                paragraph.append(line)
            else:
                self._document.paragraph(paragraph)
                paragraph = []

    def _item(self, index: int, marker: re.Match[str]) -> int:
        line = self._lines[index]
        first = line.after(marker.end())
        self._in_list = True
        if marker.re is _TERM:
            self._document.paragraph([_Line(marker[1], line.start + marker.start(1))])
        if not first.text:
            # A term's description may follow blank lines, and be indented without being literal.
            index += 1
            while index < len(self._lines) - 1 and not self._lines[index].text:
                index += 1
            first = self._lines[index]
            if not first.text or first.text == "+" or _ends_item(first.text):
                return index
            if self._is_block_start(index):
                self._in_list = False
                return index
        end = self._run_end(index, _ends_item)
        self._document.paragraph([first, *self._lines[index + 1 : end]])
        self._in_list = bool(self._lines[end].text)
        return end

    def _is_block_start(self, index: int) -> bool:
        line, following = self._lines[index : index + 2]
        starts = (_SECTION_TITLE, _BLOCK_TITLE, _BLOCK_MACRO)
        return any(start.match(line.text) for start in starts) or (
            self._has_sections and _is_underline(following.text, line.text)
        )

    def _paragraph(self, index: int, in_list: bool) -> int:
        end = self._run_end(index, _ends_item if in_list else _interrupts)
        first, *others = lines = self._lines[index:end]
        if first.text.startswith("> "):
            self._reading.quote(first.start, lines[-1].end)
            unmarked = [line.after(2 if line.text[:2] in ("> ", ">") else 0) for line in lines]
            _Blocks(self._document, unmarked).read()
        else:
            label = _LABEL.match(first.text)
            self._document.paragraph([first.after(label.end() if label else 0), *others])
        return end


def _interrupts(text: str) -> bool:
    """Whether the line ends a paragraph without a blank line."""
    return any(pattern.fullmatch(text) for pattern in (_DELIMITER, _ATTRIBUTE_LIST, _INCLUDE))


def _ends_item(text: str) -> bool:
    return _interrupts(text) or _starts_item(text)


def _starts_item(text: str) -> bool:
    return not text.startswith("//") and bool(_ITEM.match(text) or _TERM.match(text))


def _is_sibling(text: str) -> bool:
    """Whether the line ends a literal paragraph in a list. An indented one is more of it."""
    return not text[0].isspace() and _ends_item(text)


def _is_underline(text: str, title: str) -> bool:
    """Whether the line makes a title of the one before, in the older two-line style."""
    return (
        len(text) > 1
        and text[0] in "=-~^+"
        and not text.strip(text[0])
        and abs(len(title) - len(text)) <= 1
        and not title[0].isspace()
    )


def _as_name(text: str) -> str:
    return _NOT_IN_NAMES.sub("", text.lower())
