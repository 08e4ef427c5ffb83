"""The elements of Org.

tree-sitter-org gives parse errors for most real manuals, and knows no formulas.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from functools import cached_property
from pathlib import Path

from osimlint.prose.excerpt import Excerpt, Span
from osimlint.prose.lines import line_around, line_spans
from osimlint.prose.readers import names
from osimlint.prose.readers.org_inline import linked_names, read_inline
from osimlint.prose.reading import Reading

_HEADING = re.compile(r"\*++ ++(?:(?:TODO|DONE) ++)?(?:\[#\w++\] *+)?(?:COMMENT\b)?")
_TAGS = re.compile(r"(?<=[ \t]):[\w@#%:]+:[ \t]*+\Z")
_OPENER = re.compile(
    r"[ \t]*+(?:#\+begin_(?P<block>\S++)|\\begin\{(?P<environment>[\w*]++)\}"
    r"|:(?P<drawer>properties|logbook):[ \t]*+\Z)",
    re.IGNORECASE,
)
_CLOSER = re.compile(r"(?:^[ \t]*+(#\+end_\S++|:end:)|(\\end\{[\w*]++\}))[ \t]*+$", re.I | re.M)
_VERBATIM_BLOCKS = names("src example export comment html latex")
_QUOTATION_BLOCKS = names("quote verse")
_KEYWORD = re.compile(r"[ \t]*+#\+(?P<key>[^\s:\[]*+)(?:\[[^\]]*+\])?:?")
_PROSE_KEYWORDS = names("title subtitle caption description summary")
_ALT = re.compile(r" :(?:alt|title) ++((?:(?! :[\w-]).)++)")
_COMMENT = re.compile(r"[ \t]*+#(?: |\Z)")
_NOT_PROSE = re.compile(
    r"[ \t]*+(?:\Z|:(?: |\Z)|:[\w-]++:[ \t]*+\Z|-{5,}+[ \t]*+\Z|[|+]-"
    r"|(?:SCHEDULED|DEADLINE|CLOSED|CLOCK): ++[<\[]|%%\()"
)
_ROW = re.compile(r"[ \t]*+\|")
_CELL = re.compile(r"[^|]++")
_ITEM = re.compile(
    r"(?:[ \t]*+(?:[-+*]|\d++[.)])(?: ++|\Z)(?:\[@\w++\] *+)?(?:\[[ X-]\] *+)?"
    r"(?:(?P<term>.{1,200}?) ::(?: |\Z))?|\[fn:[\w-]++\])"
)


def read(text: str, path: Path | None) -> Reading:
    return _Document(text).read()


def ignore_edit(text: str, offset: int, word: str) -> tuple[int, str] | None:
    """A comment line would split a paragraph, but no exporter prints a snippet for another."""
    start, end = line_around(text, offset)
    if _HEADING.match(text, start, end) or _ROW.match(text, start) or _KEYWORD.match(text, start):
        return None
    end = start + len(text[start:end].rstrip().removesuffix("\\\\"))
    return end, f"@@comment:osimlint: ignore {word}@@"


class _Document:
    def __init__(self, text: str) -> None:
        self._text = text
        self._reading = Reading(text)
        self._lines = list(line_spans(text))
        self._paragraph: list[Span] = []
        self._item_indent: int | None = None

    def read(self) -> Reading:
        resume = 0
        for line in self._lines:
            if line[0] >= resume:
                resume = self._line(*line) or resume
        self._end_paragraph()
        return self._reading

    @cached_property
    def _linked(self) -> set[str]:
        return linked_names(self._text)

    @cached_property
    def _ends(self) -> dict[str, list[int]]:
        """Where each kind of closing line ends. A heading closes everything."""
        ends = defaultdict(list)
        for found in _CLOSER.finditer(self._text):
            ends[(found[1] or found[2]).lower()].append(found.end())
        ends["*"] = [found.start() for found in re.finditer(r"(?m)^\*++ ", self._text)]
        return ends

    def _next(self, closer: str, offset: int) -> int | None:
        ends = self._ends[closer]
        later = bisect_right(ends, offset)
        return ends[later] if later < len(ends) else None

    def _line(self, start: int, end: int) -> int | None:
        """Read a line, and return the end of any that are to be skipped."""
        text = self._text
        kinds = (_HEADING, _OPENER, _KEYWORD, _COMMENT, _NOT_PROSE, _ROW, _ITEM)
        found = next(filter(None, (kind.match(text, start, end) for kind in kinds)), None)
        indent = end - start - len(text[start:end].lstrip())
        if found or (self._item_indent is not None and indent <= self._item_indent):
            self._end_paragraph()
        if not found:
            self._paragraph.append((start, end))
        elif found.re is _HEADING:
            self._heading(found.end(), end)
        elif found.re is _OPENER:
            return self._block(found)
        elif found.re is _KEYWORD:
            self._keyword(found["key"].lower(), found.end(), end)
        elif found.re is _COMMENT:
            self._reading.comment(start, end)
        elif found.re is _ROW:
            self._reading.protect(start, end)
            for cell in _CELL.finditer(text, found.end(), end):
                self._inline([cell.span()])
        elif found.re is _ITEM:
            if found["term"]:
                self._inline([found.span("term")])
            self._paragraph.append((found.end(), end))
            self._item_indent = None if found[0].startswith("[") else indent
        return None

    def _heading(self, start: int, end: int) -> None:
        if tags := _TAGS.search(self._text, start, end):
            end = tags.start()
        self._inline([(start, end)])
        if " ".join(self._text[start:end].lower().split()) in self._linked:
            self._reading.protect(start, end)

    def _keyword(self, key: str, start: int, end: int) -> None:
        if key in _PROSE_KEYWORDS:
            self._inline([(start, end)])
        elif key.startswith("attr_"):
            for attribute in _ALT.finditer(self._text, start, end):
                self._inline([attribute.span(1)])

    def _block(self, opener: re.Match[str]) -> int | None:
        """For Org too, what follows an opening line that is never closed is ordinary text."""
        name, start = (opener["block"] or "").lower(), opener.start()
        closer = f"#+end_{name}" if name else ":end:"
        if opener["environment"]:
            closer = f"\\end{{{opener['environment'].lower()}}}"
        end, heading = self._next(closer, start), self._next("*", start) or len(self._text)
        is_verbatim = not name or name in _VERBATIM_BLOCKS
        if end is None or end > heading:
            if is_verbatim:
                self._reading.protect(start, heading)
        elif is_verbatim:
            return end
        elif name in _QUOTATION_BLOCKS:
            self._reading.quote(start, end)
        return None

    def _end_paragraph(self) -> None:
        if self._paragraph:
            self._inline(self._paragraph)
        self._paragraph, self._item_indent = [], None

    def _inline(self, lines: list[Span]) -> None:
        joined = Excerpt.of_lines(self._text, lines)
        self._reading.include(read_inline(joined.text), joined)
