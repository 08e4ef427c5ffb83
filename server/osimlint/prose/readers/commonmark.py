"""CommonMark with GitHub's extensions and math, as pulldown-cmark parses it."""

import re
import unicodedata
from collections.abc import Iterator
from functools import partial
from typing import Any, cast

import pyromark

from osimlint.prose.backticks import MARKED
from osimlint.prose.descriptions import read_attributes, read_options, read_value
from osimlint.prose.excerpt import Excerpt, Piece
from osimlint.prose.readers import fences, html, myst
from osimlint.prose.readers.markdown_inline import without_inline_extensions, without_plain_dollars
from osimlint.prose.reading import Reading

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_MATH
    | pyromark.Options.ENABLE_GFM
    | pyromark.Options.ENABLE_DEFINITION_LIST
)
# A part is parsed without the document's link definitions, so `[text][label]` is taken on trust.
_PARSER = pyromark.Markdown(
    options=_OPTIONS,
    broken_link_callback=lambda link: None if "Shortcut" in str(link["link_type"]) else ("", ""),
)
# Where a new top-level block starts, unless a fence or an HTML block is still open.
_PART_END = re.compile(r"\n(?:\n(?=[^\s:])|(?=[-*+] \w))")
# Parsed after a part, this is a list item only if the part has left nothing open.
_PROBE = "- x"
_SPANS = frozenset({"Emphasis", "Strong", "Strikethrough", "Link"})
_NOT_ASCII = re.compile(r"[^\x01-\x7f]")
_SECOND_PARAGRAPH = re.compile(r"\n[ \t]*+\n[ \t]*+\S")
_INLINE_CODE = html.CODE_ELEMENTS | {"pre", "script", "style"}
# Each level of directives parses its text anew.
_DEEPEST = 20
_TITLE = re.compile(r'\s"([^"]*+)"\s*+\)\Z')
# The start of a Quarto cell or a MyST directive.
_BRACED = re.compile(
    r"(?P<opening>[`~]++[ \t]*+\{(?!eval-rst).*+)"
    r"(?P<options>(?:\n[ \t>]*+(?:#\||:[\w-]++:).*+(?:\n[ \t]++\w.*+)*+)*+)"
)
_TAG_NAME = re.compile(r"</?(\w*)")
# In characters: three long books, or about 30 MB of blocks.
_MEMORY_LIMIT = 2_000_000


class _Memory:
    """The readings of recent parts, so that an edit costs only the part that it changes."""

    def __init__(self) -> None:
        self._readings: dict[tuple[str, bool, int], Reading | None] = {}
        self._size = 0

    def read(self, part: str, is_last: bool, depth: int) -> Reading | None:
        try:
            return self._readings[part, is_last, depth]
        except KeyError:
            common = without_inline_extensions(part)
        reading = _Part(common.text, depth).read(is_last)
        if reading and common.text != part:
            reading = reading.within(part, common)
        # Each entry also has a fixed cost, about that of 100 characters.
        self._size += len(part) + 100
        if self._size > _MEMORY_LIMIT:
            self._readings, self._size = {}, 0
        else:
            self._readings[part, is_last, depth] = reading
        return reading


_MEMORY = _Memory()


def read_commonmark(text: str, depth: int = 0) -> Reading:
    if depth > _DEEPEST:
        raise RecursionError
    reading = Reading(text)
    start = tried = 0
    for end in [*(found.end() for found in _PART_END.finditer(text)), len(text)]:
        is_last = end == len(text)
        # Doubling keeps the time linear in a long fence with many blank lines.
        if is_last or end - start >= 2 * tried:
            tried = end - start
            if part := _MEMORY.read(text[start:end], is_last, depth):
                reading.include(part, start)
                start, tried = end, 0
    return reading


class _Part:
    def __init__(self, text: str, depth: int) -> None:
        self._text = text
        self._read_inner = partial(read_commonmark, depth=depth + 1)
        self._reading = Reading(text)
        self._events: Iterator[tuple[str, Any, int, int]] = iter(())
        self._open_code: tuple[str, int] | None = None

    def read(self, is_last: bool) -> Reading | None:
        """The part's prose, or None if it ends inside a block that the next part carries on."""
        events = list(_events(_ascii_stand_in(self._text) + ("" if is_last else _PROBE)))
        size = len(self._text)
        if not is_last and not any(event[0] == "Start" and event[2] >= size for event in events):
            return None
        self._events = iter(events)
        reading = self._reading
        for kind, value, start, end in self._events:
            if start >= size and kind == "Start":
                break
            if kind == "Start":
                self._start(value, start, end)
            elif kind == "End":
                if _name(value) not in _SPANS:
                    self._end_block()
            elif kind == "InlineHtml":
                self._inline_html(value, start, end)
            elif self._open_code is None:
                self._inline(kind, value, start, end)
        self._end_block()
        return reading

    def _inline(self, kind: str, value: Any, start: int, end: int) -> None:
        if kind == "Text":
            self._reading.put(*self._piece(value, start, end))
        elif kind in ("SoftBreak", "HardBreak"):
            self._reading.put(" ", start, end)
        elif kind in ("Code", "InlineMath", "DisplayMath"):
            self._reading.context(self._text[start:end].strip("$"), start, end)

    def _start(self, tag: Any, start: int, end: int) -> None:
        name = _name(tag)
        has_title = name in ("Link", "Image") and tag[name]["title"]
        if has_title and (title := _TITLE.search(self._text, start, end)):
            read_value(self._reading, *title.span(1))
        if name == "Link" and tag[name]["link_type"] in ("Autolink", "Email"):
            self._contents(name)
            self._reading.context(self._text[start + 1 : end - 1], start, end)
        elif name == "Image":
            description = self._contents(name)
            with self._reading.aside():
                for piece in description:
                    self._reading.put(*piece)
        elif name not in _SPANS:
            self._end_block()
            if name == "BlockQuote" and tag[name] is None:
                self._reading.quote(start, min(end, len(self._text)))
            elif name == "HtmlBlock":
                self._html_block(Excerpt(self._contents(name)))
            elif name == "CodeBlock":
                contents = self._contents(name)
                if tag[name] != "Indented" and (head := _BRACED.match(self._text, start, end)):
                    read_attributes(self._reading, *head.span("opening"))
                    read_options(self._reading, *head.span("options"))
                fence = self._reading, start, end, contents, self._read_inner
                if tag[name] != "Indented" and not myst.read_directive(*fence):
                    fences.recover(*fence)

    def _html_block(self, markup: Excerpt) -> None:
        reading = html.read_fragment(markup.text)
        if not _SECOND_PARAGRAPH.search(markup.text):
            # A blank line has ended the block, so what it left open hides nothing more.
            reading.never_closed.clear()
        self._reading.include(reading, markup)

    def _contents(self, name: str) -> list[Piece]:
        """Take the events up to the end of an element, and return their text."""
        pieces = []
        for kind, value, start, end in self._events:
            if kind == "End" and _name(value) == name:
                break
            if kind in ("Text", "Html"):
                pieces.append(self._piece(value, start, end))
            elif kind == "SoftBreak":
                pieces.append((" ", start, end))
        return pieces

    def _piece(self, value: str, start: int, end: int) -> Piece:
        # The parser saw only the stand-in, and is needed only for what it decoded.
        return (self._text[start:end] if len(value) == end - start else value), start, end

    def _inline_html(self, tag: str, start: int, end: int) -> None:
        found = _TAG_NAME.match(tag)
        name = found[1].lower() if found else ""
        if self._open_code:
            if tag.startswith("</") and name == self._open_code[0]:
                opened, self._open_code = self._open_code[1], None
                if name != "sup":
                    self._reading.context(self._text[opened:start], opened, start)
        elif name in _INLINE_CODE:
            is_empty = tag.startswith("</") or tag.endswith("/>")
            if not is_empty and not html.is_small_print(name, self._text, end):
                self._open_code = name, end
        elif name == "br" or name in html.BLOCK_ELEMENTS:
            self._reading.put(" ", start, end)
        elif tag.startswith("<!--"):
            self._reading.comment(start, end)
        if name and not self._open_code:
            read_attributes(self._reading, start, end)

    def _end_block(self) -> None:
        self._open_code = None
        self._reading.end_block()


def _ascii_stand_in(text: str) -> str:
    """The same markup in ASCII, so that the parser's byte offsets count code points."""
    text = MARKED.sub(lambda found: "/" * len(found[0]), text)
    text = without_plain_dollars(text)
    # Like a dash or a curly quote, a slash may touch emphasis on either side and is no markup.
    return _NOT_ASCII.sub(
        lambda found: "/" if unicodedata.category(found[0])[0] in "PSZ" else "x", text
    )


def _events(text: str) -> Iterator[tuple[str, Any, int, int]]:
    for event, span in _PARSER.events_with_range(text):
        kind = _name(event)
        value = None if isinstance(event, str) else cast("dict[str, Any]", event)[kind]
        yield kind, value, span["start"], span["end"]


def _name(variant: Any) -> str:
    """A variant of a Rust enum arrives as its name, or as a dictionary with that one key."""
    return variant if isinstance(variant, str) else str(next(iter(variant)))
