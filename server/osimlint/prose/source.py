"""From the bytes of a file to its text, and back."""

import codecs
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import charset_normalizer

from osimlint.errors import OsimlintError
from osimlint.prose.errors import NotProseError, TooLargeError, UnreadableError
from osimlint.prose.formats import format_for_path

__all__ = [
    "SIZE_LIMIT",
    "NotProseError",
    "Source",
    "TooLargeError",
    "UnreadableError",
    "decode_source",
    "load_source",
]

SIZE_LIMIT = 20_000_000
_BYTE_ORDERS = {codecs.BOM_UTF16_LE: "utf_16_le", codecs.BOM_UTF16_BE: "utf_16_be"}


@dataclass(frozen=True)
class Source:
    name: str
    text: str
    """Line ends are as saved. A word processor's document has one paragraph a line."""
    _data: bytes
    _encoding: str | None

    def edited(self, replacements: Sequence[tuple[int, int, str]]) -> bytes:
        """The file's bytes with some spans of `text`, which must not overlap, replaced."""
        if self._encoding is None:
            raise OsimlintError(f"{self.name}: cannot be rewritten; fix it in a word processor")
        encoding = _BYTE_ORDERS[self._data[:2]] if self._encoding == "utf_16" else self._encoding
        byte_order_mark = self._data.removesuffix(self.text.encode(encoding))
        parts = []
        kept = 0
        for start, end, replacement in sorted(replacements):
            parts += [self.text[kept:start], replacement]
            kept = end
        try:
            return byte_order_mark + "".join([*parts, self.text[kept:]]).encode(encoding)
        except UnicodeEncodeError as error:
            raise OsimlintError(
                f"{self.name}: Windows-1252 has no {error.object[error.start]!r}; save it as UTF-8"
            ) from error


def load_source(path: Path) -> Source:
    try:
        with path.open("rb") as file:
            data = file.read(SIZE_LIMIT + 1)
    except OSError as error:
        raise UnreadableError(f"{path}: {error.strerror}") from error
    return decode_source(data, str(path))


def decode_source(data: bytes, name: str, limit: int = SIZE_LIMIT) -> Source:
    if len(data) > limit:
        raise TooLargeError(
            f"{name}: over the size limit of {limit // 10**6} MB; split or exclude it"
        )
    format = format_for_path(name)
    if format and not format.rewritable:
        from osimlint.prose.office import office_text

        return Source(name, office_text(data, name, format.name), data, None)
    # Sampling is turned down to nothing, so that the first encoding to fit every byte wins.
    # Judged by their look, UTF-8 files with many soft hyphens pass for Windows-1252.
    match = charset_normalizer.from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=float("inf"),
        preemptive_behaviour=False,
    ).best()
    if match is None or "\0" in str(match):
        raise NotProseError(
            f"{name}: binary data, or text that is not UTF-8, UTF-16 with a BOM or Windows-1252"
        )
    return Source(name, str(match), data, match.encoding)
