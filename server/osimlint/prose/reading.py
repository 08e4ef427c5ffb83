"""What a reader collects as it goes through a source."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate
from typing import NamedTuple

from osimlint.prose.backticks import MARK, paired
from osimlint.prose.block import Block, normalise
from osimlint.prose.excerpt import Piece, Place, Span, locate

# Longer code tells the detector nothing more about the sentence around it.
_LONGEST_CONTEXT = 24
_PROSE = re.compile(r"(?:`[^`]*+`|[\W\d_])*+.")


class Comment(NamedTuple):
    text: str
    start: int
    end: int
    reach: int
    """Where `ignore-next-line` ends at the earliest, for formats with no comments in paragraphs."""


def as_context(text: str) -> str:
    """How something that is part of a sentence, but is not prose, appears in a block."""
    # The margin is for the characters that normalising takes out.
    bare = text[: 8 * _LONGEST_CONTEXT].replace("`", "").replace(MARK, "")
    return f"`{normalise(bare)[:_LONGEST_CONTEXT].rstrip() or 'x'}`"


def marked(text: str) -> str:
    """`as_context` for a text that has yet to be read, where a stray backtick may stand."""
    return as_context(text).replace("`", MARK)


class Reading:
    """The blocks of prose in a source, and the comments that may be meant for osimlint."""

    def __init__(self, source: str) -> None:
        self.source = source
        self._contents: list[Block | tuple[Reading, Place]] = []
        self.comments: list[Comment] = []
        self.protected: list[Span] = []
        self.quotations: list[Span] = []
        self.never_closed: list[tuple[int, str]] = []
        self._pieces: list[Piece] = []

    def blocks(self, places: tuple[Place, ...] = ()) -> Iterator[Block]:
        """Each block is copied once, however deeply the reading that it is in was included."""
        for content in self._contents:
            if isinstance(content, Block):
                yield content.placed(places)
            else:
                yield from content[0].blocks((content[1], *places))

    def copy(self, start: int, end: int) -> None:
        """Add a span of the source to the current block as it stands."""
        if start < end:
            self._pieces.append((self.source[start:end], start, end))

    def put(self, text: str, start: int, end: int) -> None:
        """Add the text that a span of the source renders as."""
        if text:
            self._pieces.append((text, start, end))

    def context(self, text: str, start: int, end: int) -> None:
        """Add something that is part of the sentence but not prose, such as inline code."""
        self._pieces.append((marked(text), start, end))

    def copy_around(self, markup: re.Pattern[str], start: int, end: int) -> Iterator[re.Match[str]]:
        """Copy a span, except for the markup in it, which is left to the caller."""
        for found in markup.finditer(self.source, start, end):
            self.copy(start, found.start())
            yield found
            start = found.end()
        self.copy(start, end)

    def copy_marked(self, markup: re.Pattern[str], start: int, end: int) -> None:
        """Copy a span. Of its markup, only groups named `prose…` or `context…` are kept."""
        for found in self.copy_around(markup, start, end):
            group = found.lastgroup or ""
            if group.startswith("prose"):
                self.copy_marked(markup, *found.span(group))
            elif group.startswith("context"):
                self.context(found[group], *found.span())

    def comment(self, start: int, end: int, reach: int = 0) -> None:
        if "osimlint:" in (text := self.source[start:end]):
            self.comments.append(Comment(text, start, end, max(reach, end)))

    def protect(self, start: int, end: int) -> None:
        """Words here are reported but never rewritten, as columns or labels depend on them."""
        if start < end:
            self.protected.append((start, end))

    def quote(self, start: int, end: int) -> None:
        """Words here are someone else's: a fix may be offered, but is never made unasked."""
        if start < end:
            self.quotations.append((start, end))

    def unclosed(self, construct: str, start: int) -> None:
        """Fail the file, naming the line. Recovering at the next paragraph is better."""
        self.never_closed.append((start, construct))

    def end_block(self) -> None:
        if not (pieces := self._pieces):
            return
        raw = "".join([piece[0] for piece in pieces])
        if "`" in raw or MARK in raw:
            raw = paired(raw)
            ends = accumulate(len(piece[0]) for piece in pieces)
            pieces = [
                (raw[until - len(text) : until], start, end)
                for (text, start, end), until in zip(pieces, ends, strict=True)
            ]
        self._pieces = []
        if _PROSE.match(text := normalise(raw)):
            self._contents.append(Block(text, pieces))

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Read something, such as a footnote, without breaking the sentence that it interrupts."""
        interrupted, self._pieces = self._pieces, []
        yield
        self.end_block()
        self._pieces = interrupted

    def include(self, other: Reading, place: Place) -> None:
        """Add the reading of a text that was taken from this source."""
        self._contents.append((other, place))
        for text, start, end, reach in other.comments:
            edges = [(start, start + 1), (end - 1, end), (reach - 1, reach)]
            first, last, reached = (locate([edge], place)[0] for edge in edges)
            self.comments.append(Comment(text, first[0], last[1], reached[1]))
        self.protected += [_outer_span(span, place) for span in other.protected]
        self.quotations += [_outer_span(span, place) for span in other.quotations]
        for start, construct in other.never_closed:
            self.unclosed(construct, _outer_span((start, start + 1), place)[0])

    def within(self, source: str, place: Place) -> Reading:
        """This reading, with offsets into the source that its text was taken from."""
        outer = Reading(source)
        outer.include(self, place)
        return outer


def _outer_span(span: Span, place: Place) -> Span:
    start, end = span
    return locate([(start, start + 1)], place)[0][0], locate([(end - 1, end)], place)[-1][1]
