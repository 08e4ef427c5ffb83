"""What a reader collects as it goes through a source."""

import re

from osimlint.prose.block import Block, Piece, normalise

# Longer code tells the detector nothing more about the sentence around it.
_LONGEST_CONTEXT = 24
_LETTER = re.compile(r"[^\W\d_]")


class Reading:
    """The blocks of prose in a source, and the comments that may be meant for osimlint."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.blocks: list[Block] = []
        self.comments: list[Piece] = []
        self._pieces: list[Piece] = []

    def copy(self, start: int, end: int) -> None:
        """Add a span of the source to the current block as it stands."""
        self.put(self.source[start:end], start, end)

    def put(self, text: str, start: int, end: int) -> None:
        """Add the text that a span of the source renders as."""
        if text:
            self._pieces.append((text, start, end))

    def context(self, text: str, start: int, end: int) -> None:
        """Add something that is part of the sentence but not prose, such as inline code."""
        shown = normalise(text[: 4 * _LONGEST_CONTEXT].replace("`", ""))[:_LONGEST_CONTEXT]
        self.put(f"`{shown.rstrip() or 'x'}`", start, end)

    def comment(self, start: int, end: int) -> None:
        if "osimlint:" in (text := self.source[start:end]):
            self.comments.append((text, start, end))

    def end_block(self) -> None:
        if self._pieces:
            block = Block.of(self._pieces)
            self._pieces = []
            if _LETTER.search(block.text):
                self.blocks.append(block)

    def include(self, other: "Reading", offset: int) -> None:
        """Add the reading of a part of the source that starts at `offset`."""
        self.blocks += [block.moved(offset) for block in other.blocks]
        self.comments += [
            (text, offset + start, offset + end) for text, start, end in other.comments
        ]
