"""AsciiDoc in the syntax of Asciidoctor, read line by line."""

import re
from collections.abc import Iterator
from html import unescape
from pathlib import Path

from osimlint.prose.excerpt import Excerpt, Span
from osimlint.prose.lines import line_around, line_spans
from osimlint.prose.reading import Reading

_VERBATIM_DELIMITER = re.compile(r"-{4,}|\.{4,}|\+{4,}|/{4,}|[,:]={3,}|```(?=[\w+-]*$)")
_PROSE_DELIMITER = re.compile(r"={4,}|\*{4,}|_{4,}|~{4,}|\^{4,}|--|\+|'{3,}|<{3,}")
_TABLE_DELIMITER = re.compile(r"\|={3,}")
_ATTRIBUTE_LIST = re.compile(r"\[(?:[\w.#%,\"'{\[].*)?\]")
_VERBATIM_STYLE = re.compile(
    r"\[(?:source|listing|literal|pass|comment|stem|latexmath|asciimath|synopsis|plantuml|,)\b"
)
_NOT_PROSE = re.compile(r":!?\w[\w-]*!?:(?:\s.*)?|[a-z]\w*::\S*\[.*\]")
_TITLE = re.compile(r"(?:={1,6}|#{1,6}) +|\.(?=[^\s.])")
_ITEM = re.compile(r"\s*(?:\*{1,5}|-|\.{1,5}|\d+\.|[a-z]\.|<(?:\d+|\.)>) +(?:\[[ x*]\] +)?")
_TERM = re.compile(r"\s*(\S.{0,200}?)(?::{2,4}|;;)(?:\s+|$)")
_LABEL = re.compile(r"(?:(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION): |> )?")
_CELL_START = re.compile(r"(?:(?<!\S)[\d.]*[*+]?[<^>.]*[adehlms]?)?(?<!\\)\|")
_ENTITY = re.compile(r"&#?\w+;")
_TEXT = r"(?:[^\[\]]|\[[^\[\]]*\]){1,2000}+"
_INLINE = re.compile(
    r"(?<!\\)(?:(?<=[\"'])`(?=\w)(?P<prose_quoted>[^`]{1,2000})`(?=[\"'])|(?<=\w)`(?=')"
    r"|``?\+?(?P<context_code>[^`]{1,2000}?)\+?``?"
    r"|(?<![\w+])\+{1,3}(?P<context_passthrough>[^\s+][^+]{0,500})(?<!\s)\+{1,3}(?!\w)"
    rf"|(?:\b(?:link|xref|mailto):|\b(?:https?|ftp|irc)://|\{{[\w-]+\}})[^\s\[]{{0,500}}+"
    r"\[\"?(?P<prose_link>[^\[\]=^\"]{1,500}?)\"?(?:\^|, ?\w+=[^\]]*)?\]"
    rf"|(?P<footnote>footnote:[\w-]*\[(?P<note>{_TEXT})?\])"
    r"|<<[^,<>]{1,200},\s*(?P<prose_reference>[^<>]{1,500})>>"
    r"|\[\[[^\]\n]{1,200}\]\]\]?|\(\(\([^()]*\)\)\)|\(\((?P<prose_indexed>[^()]+)\)\)"
    rf"|(?P<context_macro><<[^<>]{{1,200}}>>|\{{[\w-]+\}}|\b[a-z]+:[^\s\[]{{0,500}}+\[(?:{_TEXT})?\]"
    r"|\bhttps?://[^\s\[]*[\w/])"
    r"|\[[.#]?[\w.-]{1,40}\](?=[*_#`])"
    r"|(?P<pair>\*\*|__|##)(?P<prose_unconstrained>.{1,2000}?)(?P=pair)"
    r"|(?<![^\W_])(?P<mark>[*_#])(?P<prose_constrained>\S(?:.{0,2000}?\S)??)(?P=mark)(?![^\W_])"
    r"|(?<= )\+$)|\\(?=[*_#`+{<\[|])",
    re.DOTALL | re.MULTILINE,
)


def read(text: str, path: Path | None) -> Reading:
    return _Document(text).read()


def ignore_edit(text: str, offset: int, word: str) -> tuple[int, str]:
    start = line_around(text, offset)[0]
    # After a blank line, a comment would split a list in two.
    if _ITEM.match(text, start) or _TERM.match(text, start, line_around(text, offset)[1]):
        while start > 1 and text[start - 2] == "\n":
            start -= 1
    return start, f"// osimlint: ignore-next-line {word}\n"


class _Document:
    def __init__(self, text: str) -> None:
        self._reading = Reading(text)
        self._text = text
        self._lines = self._stripped_lines()
        self._paragraph: list[Span] = []
        self._in_table = self._in_list = self._is_verbatim = False
        # A literal paragraph ends at a blank line, or with the block or list item that it is in.
        self._is_skipping = False
        # A term's description may follow a blank line, and be indented without being literal.
        self._after_bare_term = False

    def read(self) -> Reading:
        for start, end in self._lines:
            self._after_bare_term = self._after_bare_term and start == end
            self._line(self._text[start:end], start, end)
        self._end_paragraph()
        return self._reading

    def _stripped_lines(self) -> Iterator[Span]:
        for start, end in line_spans(self._text):
            yield start, start + len(self._text[start:end].rstrip())

    def _line(self, line: str, start: int, end: int) -> None:
        if self._is_skipping:
            if line and not _PROSE_DELIMITER.fullmatch(line) and not _ITEM.match(line):
                return
            self._is_skipping = self._is_verbatim = False
        if line.startswith("//") and not line.startswith("///"):
            self._reading.comment(start, end)
        elif not line:
            self._in_list = self._after_bare_term
            self._end_paragraph()
        elif self._is_underline(line) or self._is_structure(line):
            self._end_paragraph()
        elif not self._paragraph and (title := _TITLE.match(line)):
            self._paragraph.append((start + title.end(), end))
            self._end_paragraph()
            if line.startswith("= "):
                self._skip_author_lines()
        elif self._is_verbatim:
            self._is_skipping = True
        elif self._in_table:
            self._table_line(start, end)
        else:
            self._text_line(line, start, end)

    def _is_underline(self, line: str) -> bool:
        """Whether the line makes a title of the one before, in the older two-line style."""
        if len(self._paragraph) != 1 or self._in_list or line.strip(line[0]):
            return False
        start, end = self._paragraph[0]
        return line[0] in "=-~^+" and abs(end - start - len(line)) <= 1

    def _is_structure(self, line: str) -> bool:
        """Take in a line that is not prose, along with the verbatim block that it opens."""
        if delimiter := _VERBATIM_DELIMITER.match(line):
            if delimiter[0] not in (line, "```"):
                return False
            self._skip_to(delimiter[0])
        elif _PROSE_DELIMITER.fullmatch(line):
            if self._is_verbatim:
                self._skip_to(line)
        elif _TABLE_DELIMITER.fullmatch(line):
            self._in_table = not self._in_table
        elif _ATTRIBUTE_LIST.fullmatch(line):
            self._is_verbatim = self._is_verbatim or bool(_VERBATIM_STYLE.match(line))
        else:
            return bool(_NOT_PROSE.fullmatch(line))
        return True

    def _skip_to(self, closer: str) -> None:
        self._is_verbatim = False
        for start, end in self._lines:
            if self._text[start:end] == closer:
                return

    def _skip_author_lines(self) -> None:
        for start, end in self._lines:
            if start == end:
                return
            if self._text.startswith("//", start):
                self._reading.comment(start, end)

    def _table_line(self, start: int, end: int) -> None:
        for separator in _CELL_START.finditer(self._text, start, end):
            self._paragraph.append((start, separator.start()))
            self._end_paragraph()
            start = separator.end()
        self._paragraph.append((start, end))

    def _text_line(self, line: str, start: int, end: int) -> None:
        may_start_item = self._in_list or not self._paragraph
        if may_start_item and (marker := _ITEM.match(line) or _TERM.match(line)):
            self._end_paragraph()
            self._in_list = True
            if marker.re is _TERM:
                self._paragraph.append((start + marker.start(1), start + marker.end(1)))
                self._end_paragraph()
            if marker.end() < len(line):
                self._paragraph.append((start + marker.end(), end))
            else:
                self._after_bare_term = True
        elif line[0].isspace() and not self._paragraph and not self._in_list:
            self._is_skipping = True
        elif label := _LABEL.match(line):
            self._paragraph.append((start + label.end(), end))

    def _end_paragraph(self) -> None:
        if not self._paragraph:
            return
        lines = Excerpt.of_lines(self._text, self._paragraph)
        decoded = Excerpt.rewritten(lines.text, _ENTITY, lambda entity: unescape(entity[0]))
        self._paragraph = []
        inline = Reading(decoded.text)
        inline.copy_marked(_INLINE, 0, len(decoded.text))
        inline.end_block()
        for footnote in _INLINE.finditer(decoded.text) if "footnote:" in decoded.text else ():
            if footnote["note"]:
                inline.copy_marked(_INLINE, *footnote.span("note"))
                inline.end_block()
        self._reading.include(inline.within(lines.text, decoded), lines)
