"""HTML, as the standard library's parser sees it."""

import re
from html import unescape
from html.parser import HTMLParser
from pathlib import Path

from osimlint.prose.lines import line_around
from osimlint.prose.readers import names
from osimlint.prose.reading import Reading

CODE_ELEMENTS = names("code kbd samp tt var math sub sup")
_HIDDEN_ELEMENTS = names("pre script style svg textarea listing xmp rt rp")
_INLINE_ELEMENTS = names(
    """a abbr b bdi bdo big cite data del dfn em font i img input ins mark q rp rt ruby s small span
    strike strong svg time u wbr"""
)
TEMPLATE_TAG = r"\{\{[^{}]{0,500}\}\}\}?|\{%[^{}]{0,500}%\}"
_TEXT_MARKUP = re.compile(
    rf"(?P<entity>&#?\w{{1,32}};?)|{TEMPLATE_TAG}"
    r"|\\\(.{0,500}?\\\)|\\\[.{0,2000}?\\\]|\$\$[^$]{0,2000}\$\$",
    re.DOTALL,
)
_REST_OF_WORD = re.compile(r"(?:[\w'’\u00ad\u0300-\u036f]|&#?\w+;)*(?<!_)")
_NO_MARKUP = re.compile(r"[^<>\[\]{}`$|\\*_~#]*")
_IN_TITLE = re.compile(r"<title\b[^<]*\Z", re.IGNORECASE)


def read(text: str, path: Path | None) -> Reading:
    parser = _Parser(text)
    # The extra tag flushes the last text. What stays open after it is dropped, as in a browser.
    # "<![" opens a bogus comment there too, where this parser would raise.
    parser.feed(text.replace("<![", "<!?") + "<p>")
    parser.reading.end_block()
    return parser.reading


def ignore_edit(text: str, offset: int, word: str) -> tuple[int, str] | None:
    # A title shows comments as text.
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


class _Parser(HTMLParser):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.reading = Reading(text)
        self._line_starts = [0, *(line_end.end() for line_end in re.finditer("\n", text))]
        # The parser tells where things start, so each ends where the next one does.
        self._text_start: int | None = None
        self._comment_start: int | None = None
        self._skipped: list[str] = []
        self._skipped_start = 0
        self._skipped_text: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        offset = self._advance()
        self._leave_unclosed_code(tag, offset)
        if self._skipped:
            if tag == self._skipped[0]:
                self._skipped.append(tag)
        elif tag in CODE_ELEMENTS or tag in _HIDDEN_ELEMENTS:
            self._separate(tag, offset)
            self._skipped, self._skipped_start, self._skipped_text = [tag], offset, []
        else:
            self._separate(tag, offset)

    def handle_endtag(self, tag: str) -> None:
        offset = self._advance()
        self._leave_unclosed_code(tag, offset)
        if not self._skipped:
            self._separate(tag, offset)
        elif tag == self._skipped[0]:
            self._skipped.pop()
            # A superscript is mostly a footnote mark, which would hide the word that it touches.
            if not self._skipped and tag in CODE_ELEMENTS and tag != "sup":
                self.reading.context("".join(self._skipped_text), self._skipped_start, offset)

    def handle_data(self, data: str) -> None:
        offset = self._advance()
        if self._skipped:
            self._skipped_text.append(data)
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
            for found in self.reading.copy_around(_TEXT_MARKUP, self._text_start, offset):
                if found["entity"]:
                    self.reading.put(unescape(found[0]), *found.span())
                else:
                    self.reading.context(found[0], *found.span())
        self._text_start = self._comment_start = None
        return offset

    def _leave_unclosed_code(self, tag: str, offset: int) -> None:
        """One `<code>` that is never closed must not hide the rest of the page."""
        if self._skipped and self._skipped[0] in CODE_ELEMENTS and tag in ("p", "li", "td", "div"):
            self.reading.context("".join(self._skipped_text), self._skipped_start, offset)
            self._skipped = []

    def _separate(self, tag: str, offset: int) -> None:
        if tag == "br":
            self.reading.put(" ", offset, offset)
        elif tag not in _INLINE_ELEMENTS and tag not in CODE_ELEMENTS:
            self.reading.end_block()
