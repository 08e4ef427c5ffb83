"""HTML, as the standard library's parser sees it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import unescape
from html.parser import HTMLParser
from pathlib import Path

from osimlint.prose.backticks import MARKED
from osimlint.prose.descriptions import read_attributes
from osimlint.prose.lines import line_around
from osimlint.prose.readers import names, templates
from osimlint.prose.readers.formulas import formula_end
from osimlint.prose.reading import Reading, marked

CODE_ELEMENTS = names("code kbd samp tt var math sub sup")
BLOCK_ELEMENTS = names(
    """address article aside blockquote body caption dd details div dl dt figcaption figure footer
    form h1 h2 h3 h4 h5 h6 header li main nav ol p section summary table td th tr ul"""
)
_HIDDEN_ELEMENTS = names("pre script style svg textarea listing xmp rt rp")
_SKIPPED_ELEMENTS = CODE_ELEMENTS | _HIDDEN_ELEMENTS
_RUBY_ELEMENTS = names("ruby rb rp rt rtc")
_INLINE_ELEMENTS = _RUBY_ELEMENTS | names(
    """a abbr acronym b bdi bdo big cite data del dfn em font i img input ins mark nobr q s small
    span strike strong svg time u wbr"""
)
_QUOTATION_ELEMENTS = names("blockquote cite q")
_CODE_CLASSES = names("math mermaid")
_TEMPLATE = re.compile(
    rf"(?=[{{<\ufdd0])(?:(?P<apart>{templates.BLOCK}|{templates.COMMENT}|{templates.STATEMENT})"
    rf"|{templates.VALUE}|{templates.SCRIPT}|{MARKED.pattern})"
)
_TEXT_MARKUP = re.compile(
    rf"(?=[&$\\{{<\ufdd0])(?:(?P<entity>&#?\w{{1,32}};?)|(?P<dollars>\$\$)|{_TEMPLATE.pattern}"
    r"|\\\((?:[^\\]|\\[^()]){0,500}+\\\)|\\\[(?:[^\\]|\\[^\[\]]){0,2000}+\\\])"
)
_SMALL_PRINT = re.compile(r"(?:[^<]|<(?!/?su[bp])[^<>]*+>){0,80}?[^\W\d]{2} \w++,? \w")
_ATTRIBUTE_VALUE = re.compile(r"""=\s*+("[^"]*+"|'[^']*+')([^\s/>]?)""")
_REST_OF_WORD = re.compile(r"(?:[\w'’\u00ad\u0300-\u036f]|&#?\w+;)*(?<!_)")
_NO_MARKUP = re.compile(r"[^<>\[\]{}`$|\\*_~#]*")
_IN_TITLE = re.compile(r"<(?:title\b[^<]*|\w[^<>]*)\Z", re.IGNORECASE)


def read(text: str, path: Path | None) -> Reading:
    reading = read_fragment(text)
    mark_quotations(reading)
    return reading


def read_fragment(text: str) -> Reading:
    return _Parser(text).read()


def mark_quotations(reading: Reading) -> None:
    """By tags alone, as in Markdown an element may start and end in different blocks."""
    for start, end in _elements(reading.source, _QUOTATION_ELEMENTS):
        reading.quote(start, end or len(reading.source))


def is_small_print(tag: str, text: str, contents: int) -> bool:
    """Whether a subscript or superscript holds a phrase, as in many a README."""
    return tag in ("sub", "sup") and bool(_SMALL_PRINT.match(text, contents))


def ignore_edit(text: str, offset: int, word: str) -> tuple[int, str] | None:
    # A title and a tag show comments as text.
    if _IN_TITLE.match(text, max(text.rfind("<", 0, offset), 0), offset):
        return None
    return place_for_comment(text, offset), f"<!-- osimlint: ignore {word} -->"


def place_for_comment(text: str, offset: int) -> int:
    """The end of the line if no markup can be open there, or else the end of the word."""
    rest = text[offset : line_around(text, offset)[1]].rstrip()
    if _NO_MARKUP.fullmatch(rest):
        return offset + len(rest)
    word = _REST_OF_WORD.match(rest)
    return offset + (word.end() if word else 0)


def _elements(text: str, tags: frozenset[str]) -> Iterator[tuple[int, int | None]]:
    """Where each such element starts, and where it ends if it has an end tag."""
    opened: dict[str, list[int]] = defaultdict(list)
    for found in re.finditer(rf"<(?<!`<)(/?)({'|'.join(tags)})(?=[\s>])", text, re.I | re.A):
        starts = opened[found[2].lower()]
        if not found[1]:
            starts.append(found.start())
        elif starts:
            yield starts.pop(), found.end()
    yield from ((start, None) for starts in opened.values() for start in starts)


@dataclass
class _Skipped:
    """An element whose text is not prose."""

    tag: str
    start: int
    is_context: bool
    depth: int = 1
    text: list[str] = field(default_factory=list)


class _Parser(HTMLParser):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.reading = Reading(text)
        # A template's tag may hold quotes and angle brackets, and may stand inside an HTML tag.
        # "<![" opens a bogus comment in a browser, where this parser would raise.
        self._markup = _TEMPLATE.sub(lambda tag: "_" * len(tag[0]), text).replace("<![", "<!?")
        self._line_starts = [0, *(line_end.end() for line_end in re.finditer("\n", self._markup))]
        self._endless = {at for at, end in _elements(self._markup, _SKIPPED_ELEMENTS) if not end}
        # The parser tells where things start, so each ends where the next one does.
        self._text_start: int | None = None
        self._comment_start: int | None = None
        self._skipped: _Skipped | None = None
        self._offset = 0

    def read(self) -> Reading:
        # The extra tag flushes the last text, and is not reached if something is left open.
        self.feed(self._markup + "<wbr>")
        last = self._offset
        reached = self._advance()
        reached = last if reached == len(self._markup) else reached
        if self._skipped and self._skipped.is_context:
            self._end_skipped(reached)
        if self._skipped and (reached < len(self._markup) or "".join(self._skipped.text).strip()):
            self.reading.unclosed(f"<{self._skipped.tag}>", self._skipped.start)
        elif reached < len(self._markup):
            is_comment = self._markup.startswith("<!--", reached)
            self.reading.unclosed("the comment" if is_comment else "the tag", reached)
        self.reading.end_block()
        return self.reading

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        offset = self._advance()
        source = self.get_starttag_text() or ""
        if source.count(">") > 1 and _has_runaway_value(source):
            self.reading.unclosed("the quote in the tag", offset)
        self._leave_unclosed(tag, offset)
        if self._skipped:
            self._skipped.depth += tag == self._skipped.tag
            return
        self._separate(tag, offset)
        read_attributes(self.reading, offset, offset + len(source))
        classes = (dict(attrs).get("class") or "").split() if tag in ("div", "span") else ()
        if not _CODE_CLASSES.isdisjoint(classes):
            self._skipped = _Skipped(tag, offset, is_context=tag == "span")
        elif tag in _SKIPPED_ELEMENTS and not is_small_print(
            tag, self._markup, offset + len(source)
        ):
            self._skipped = _Skipped(tag, offset, is_context=tag in CODE_ELEMENTS)

    def handle_endtag(self, tag: str) -> None:
        offset = self._advance()
        self._leave_unclosed(tag, offset)
        if not self._skipped:
            self._separate(tag, offset)
        elif tag == self._skipped.tag:
            self._skipped.depth -= 1
            if not self._skipped.depth:
                self._end_skipped(offset)

    def handle_data(self, data: str) -> None:
        offset = self._advance()
        if self._skipped:
            self._skipped.text.append(data)
        else:
            self._text_start = offset

    def handle_comment(self, data: str) -> None:
        offset = self._advance()
        self._comment_start = None if self._skipped else offset

    def handle_decl(self, decl: str) -> None:
        self._advance()

    def handle_pi(self, data: str) -> None:
        self._advance()

    def _advance(self) -> int:
        """Finish the text or comment that ends at the parser's position, and return that."""
        line, column = self.getpos()
        offset = min(self._line_starts[line - 1] + column, len(self.reading.source))
        if self._comment_start is not None:
            self.reading.comment(self._comment_start, offset)
        if self._text_start is not None:
            self._copy_text(self._text_start, offset)
        self._text_start = self._comment_start = None
        self._offset = offset
        return offset

    def _copy_text(self, start: int, end: int) -> None:
        reading = self.reading
        while found := _TEXT_MARKUP.search(reading.source, start, end):
            reading.copy(start, found.start())
            at, start = found.span()
            if found["entity"]:
                reading.put(unescape(found[0]), at, start)
            elif found["apart"]:
                # Unlike a value, it is no part of the words that it touches.
                reading.put(f" {marked(found[0])} ", at, start)
            elif not found["dollars"]:
                reading.context(found[0], at, start)
            elif formula := formula_end(reading.source, at, end):
                start = formula
                reading.context(reading.source[at:start], at, start)
            else:
                reading.copy(at, start)
        reading.copy(start, end)

    def _leave_unclosed(self, tag: str, offset: int) -> None:
        """An element with no end tag ends with its paragraph, or in ruby with its annotation."""
        if not (skipped := self._skipped):
            return
        if skipped.start in self._endless:
            ends_ruby = skipped.tag in _RUBY_ELEMENTS and tag in _RUBY_ELEMENTS
            if ends_ruby or tag in BLOCK_ELEMENTS:
                self._end_skipped(offset)
        elif skipped.tag == "span" and tag in BLOCK_ELEMENTS:
            self._end_skipped(offset)

    def _end_skipped(self, offset: int) -> None:
        skipped, self._skipped = self._skipped, None
        # A superscript is mostly a footnote mark, which would hide the word that it touches.
        if skipped and skipped.is_context and skipped.tag != "sup":
            self.reading.context("".join(skipped.text), skipped.start, offset)

    def _separate(self, tag: str, offset: int) -> None:
        if tag == "br":
            self.reading.put(" ", offset, offset)
        elif tag not in _INLINE_ELEMENTS and tag not in CODE_ELEMENTS:
            self.reading.end_block()


def _has_runaway_value(tag: str) -> bool:
    """A value that lacks its closing quote runs past the tag's end, to a quote that opens."""
    return any(">" in value and after for value, after in _ATTRIBUTE_VALUE.findall(tag))
