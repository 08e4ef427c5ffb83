"""A document's text, addressed by the editor's positions.

pygls has such a class, but it also ends lines at form feeds and U+2028, which editors do not.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property

from lsprotocol import types

from osimlint.prose.lines import LineIndex
from osimlint.prose.source import Splice

# For each position encoding, a codec and the bytes in one of its units.
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


class Text:
    def __init__(self, content: str, encoding: str) -> None:
        self.content = content
        self._encoding = encoding
        self._codec, self._unit = _UNITS[encoding]

    @cached_property
    def lines(self) -> LineIndex:
        return LineIndex(self.content)

    def offset(self, position: types.Position) -> int:
        """A position past the end of its line, or inside a character, falls back."""
        start, end = self.lines.line_span(position.line + 1)
        line = self.content[start : min(end, start + position.character)].encode(self._codec)
        return start + len(line[: position.character * self._unit].decode(self._codec, "ignore"))

    def position(self, offset: int) -> types.Position:
        line, column = self.lines.position(offset)
        before = self.content[offset - column + 1 : offset]
        return types.Position(line - 1, len(before.encode(self._codec)) // self._unit)

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self.position(start), self.position(end))

    def changed(
        self, changes: Iterable[types.TextDocumentContentChangeEvent]
    ) -> tuple[Text, list[Splice]]:
        """The text after the changes, and each change as a splice of the text just before it."""
        indexed, content = self, self.content
        splices: list[Splice] = []
        for change in changes:
            new = well_formed(change.text)
            if isinstance(change, types.TextDocumentContentChangeWholeDocument):
                splice = difference(content, new)
                indexed = Text(new, self._encoding)
            else:
                # "Replace all" runs backwards, so one index of lines serves thousands of changes.
                if splices and indexed.offset(change.range.end) >= splices[-1].start:
                    indexed = Text(content, self._encoding)
                start, end = sorted(map(indexed.offset, (change.range.start, change.range.end)))
                splice = Splice(start, end, new)
            content = content[: splice.start] + splice.new + content[splice.end :]
            splices.append(splice)
        return Text(content, self._encoding), splices


def well_formed(content: str) -> str:
    """Half an emoji cannot be encoded. Its replacement is as wide in every encoding."""
    return _LONE_SURROGATE.sub("\ufffd", content)


def difference(old: str, new: str) -> Splice:
    start = _shared_start(old, new)
    kept = _shared_start(old[start:][::-1], new[start:][::-1])
    return Splice(start, len(old) - kept, new[start : len(new) - kept])


def _shared_start(one: str, other: str) -> int:
    sizes = range(1, min(len(one), len(other)) + 1)
    return bisect_left(sizes, True, key=lambda size: not one.startswith(other[:size]))
