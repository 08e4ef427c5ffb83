"""A block of normalised prose, and the way back from it to the source."""

import re
import unicodedata
from array import array
from bisect import bisect_right
from collections.abc import Sequence
from functools import reduce
from itertools import pairwise

from osimlint.prose.excerpt import Excerpt, Piece, Place, Span, locate

_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_PLAIN_FORMS = {
    **dict.fromkeys(_INVISIBLE, ""),
    **dict.fromkeys("‘’‚‛ʼ", "'"),
    **dict.fromkeys("“”„‟", '"'),
    **dict.fromkeys("\u2010\u2011", "-"),
    **{ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄ"},
}
_TYPOGRAPHY = re.compile(f"[{''.join(_PLAIN_FORMS)}]")
_TOKEN = re.compile(r"\S+")


def normalise(text: str) -> str:
    """The one spelling that all ways of saving this text share."""
    if not text.isascii():
        text = _TYPOGRAPHY.sub(lambda found: _PLAIN_FORMS[found[0]], text)
        text = unicodedata.normalize("NFC", text)
    return " ".join(text.split())


class Block:
    """A paragraph, heading, list item or table cell as one line of plain prose.

    What stands between backticks in `text` is context, and must never be flagged.
    """

    __slots__ = ("_map", "_original", "_pieces", "_places", "text")

    def __init__(self, text: str, pieces: Sequence[Piece], places: tuple[Place, ...] = ()) -> None:
        self.text = text
        self._pieces = pieces
        self._places = places
        self._map: _OffsetMap | None = None
        self._original: Block | None = None

    def __repr__(self) -> str:
        return f"Block({self.text!r})"

    @property
    def start(self) -> int:
        """Roughly where the block starts in the source, without the cost of `source_span`."""
        first = self._pieces[0][1]
        return reduce(locate, self._places, [(first, first + 1)])[0][0]

    def placed(self, places: tuple[Place, ...]) -> Block:
        """The same block, as part of ever larger sources that its own was taken from."""
        copy = Block(self.text, self._pieces, places)
        copy._original = self  # It holds the map, and outlives an edit elsewhere.
        return copy

    def source_span(self, start: int, end: int) -> Span:
        """The code-point offsets in the source of `text[start:end]`."""
        spans = self._source_spans(start, end)
        return spans[0][0], spans[-1][1]

    def offset_of(self, source_offset: int) -> int:
        """The first place in `text` that lies at or after a source offset, or else its end."""
        places = range(len(self.text))
        return bisect_right(places, source_offset, key=lambda at: self.source_span(at, at + 1)[1])

    def is_verbatim(self, start: int, end: int) -> bool:
        """Whether replacing the source of `text[start:end]` leaves all markup whole."""
        return all(left[1] == right[0] for left, right in pairwise(self._source_spans(start, end)))

    def _source_spans(self, start: int, end: int) -> list[Span]:
        # Few blocks ever hold a finding, so few need a map.
        owner = self._original or self
        if owner._map is None:
            owner._map = _OffsetMap(Excerpt(self._pieces))
        return reduce(locate, self._places, owner._map.source_spans(start, end))


class _OffsetMap:
    """Undoes `normalise`, token by token."""

    def __init__(self, raw: Excerpt) -> None:
        self._raw = raw
        self._starts = array("q")
        self._raw_starts = array("q")
        self._raw_ends = array("q")
        length = 0
        for token in _TOKEN.finditer(raw.text):
            if normalised := token[0] if token[0].isascii() else normalise(token[0]):
                self._starts.append(length)
                self._raw_starts.append(token.start())
                self._raw_ends.append(token.end())
                length += len(normalised) + 1

    def source_spans(self, start: int, end: int) -> list[Span]:
        raw_start = self._raw_offset(start)
        visible = self._raw.text[raw_start : self._raw_offset(end)].rstrip(_INVISIBLE)
        return self._raw.source_spans(raw_start, raw_start + max(1, len(visible)))

    def _raw_offset(self, offset: int) -> int:
        index = bisect_right(self._starts, offset) - 1
        raw_start = self._raw_starts[index]
        token = self._raw.text[raw_start : self._raw_ends[index]]
        into_token = offset - self._starts[index]
        if token.isascii():
            return raw_start + min(into_token, len(token))
        # The longest prefix that is still short enough takes in the accents of its last letter.
        prefixes = range(len(token) + 1)
        longest = bisect_right(prefixes, into_token, key=lambda size: len(normalise(token[:size])))
        return raw_start + longest - 1
