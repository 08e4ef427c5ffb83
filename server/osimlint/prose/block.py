"""A block of normalised prose, and the way back from it to the source."""

import re
import unicodedata
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise

# Some text and the source span that it stands for. Where the two are equally long they
# correspond character by character; otherwise the text stands for the span as a whole.
Piece = tuple[str, int, int]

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

    __slots__ = ("_map", "_origin", "_pieces", "text")

    def __init__(self, text: str, pieces: Sequence[Piece], origin: int = 0) -> None:
        self.text = text
        self._pieces = pieces
        self._origin = origin
        self._map: _OffsetMap | None = None

    @classmethod
    def of(cls, pieces: Sequence[Piece]) -> "Block":
        return cls(normalise("".join([piece[0] for piece in pieces])), pieces)

    def __repr__(self) -> str:
        return f"Block({self.text!r})"

    @property
    def start(self) -> int:
        """Roughly where the block starts in the source, without the cost of `source_span`."""
        return self._origin + self._pieces[0][1]

    def moved(self, distance: int) -> "Block":
        """The same block, `distance` characters further into the source."""
        return Block(self.text, self._pieces, self._origin + distance)

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        """The code-point offsets in the source of `text[start:end]`."""
        spans = self._source_spans(start, end)
        return self._origin + spans[0][0], self._origin + spans[-1][1]

    def is_verbatim(self, start: int, end: int) -> bool:
        """Whether replacing the source of `text[start:end]` leaves all markup whole."""
        spans = self._source_spans(start, end)
        return all(left[1] == right[0] for left, right in pairwise(spans))

    def _source_spans(self, start: int, end: int) -> list[tuple[int, int]]:
        # Few blocks ever hold a finding, so few need a map.
        if self._map is None:
            self._map = _OffsetMap(self._pieces)
        return self._map.source_spans(start, max(end, start + 1))


class _OffsetMap:
    """Leads from normalised text to the pieces' joined raw text, and from there to the source."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self._pieces = pieces
        self._raw = "".join([piece[0] for piece in pieces])
        self._piece_starts = [0, *accumulate(len(piece[0]) for piece in pieces)]
        self._token_starts = array("q")
        self._raw_token_starts = array("q")
        self._raw_token_ends = array("q")
        length = 0
        for token in _TOKEN.finditer(self._raw):
            if normalised := token[0] if token[0].isascii() else normalise(token[0]):
                self._token_starts.append(length)
                self._raw_token_starts.append(token.start())
                self._raw_token_ends.append(token.end())
                length += len(normalised) + 1

    def source_spans(self, start: int, end: int) -> list[tuple[int, int]]:
        """The source of a span of normalised text: one span for each piece that it touches."""
        raw_start, raw_end = self._raw_offset(start), self._raw_offset(end)
        raw_end = raw_start + max(1, len(self._raw[raw_start:raw_end].rstrip(_INVISIBLE)))
        first = min(bisect_right(self._piece_starts, raw_start), len(self._pieces)) - 1
        last = min(bisect_left(self._piece_starts, raw_end), len(self._pieces))
        spans = []
        for index in range(first, last):
            text, source_start, source_end = self._pieces[index]
            if len(text) == source_end - source_start:
                shift = source_start - self._piece_starts[index]
                source_start = max(source_start, raw_start + shift)
                source_end = min(source_end, raw_end + shift)
            spans.append((source_start, source_end))
        return spans

    def _raw_offset(self, offset: int) -> int:
        index = bisect_right(self._token_starts, offset) - 1
        raw_start = self._raw_token_starts[index]
        token = self._raw[raw_start : self._raw_token_ends[index]]
        into_token = offset - self._token_starts[index]
        if token.isascii():
            return raw_start + min(into_token, len(token))
        # The longest prefix that is still short enough takes in the accents of its last letter.
        prefixes = range(len(token) + 1)
        longest = bisect_right(prefixes, into_token, key=lambda size: len(normalise(token[:size])))
        return raw_start + longest - 1
