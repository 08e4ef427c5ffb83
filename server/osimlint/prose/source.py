"""From the bytes of a file to its text, and back."""

import codecs
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from osimlint.errors import OsimlintError
from osimlint.prose.decoding import decode, label
from osimlint.prose.formats import format_for_path

_BYTE_ORDERS = {
    ("utf-16", codecs.BOM_UTF16_LE): "utf-16-le",
    ("utf-16", codecs.BOM_UTF16_BE): "utf-16-be",
}


class Splice(NamedTuple):
    """Code points `start` to `end` give way to `new`."""

    start: int
    end: int
    new: str


def spliced(text: str, splices: Iterable[Splice]) -> str:
    """The splices must not overlap."""
    parts = []
    kept = 0
    for start, end, new in sorted(splices):
        parts += [text[kept:start], new]
        kept = end
    return "".join([*parts, text[kept:]])


@dataclass(frozen=True)
class Source:
    name: str
    text: str
    """Line ends are as saved. A word processor's document has one paragraph a line."""
    data: bytes
    _encoding: str | None
    headings: tuple[str | None, ...] = ()
    """For each line of a word processor's document, the heading that it stands under."""

    def edited(self, splices: Iterable[Splice]) -> bytes:
        """The file's bytes with some spans of `text` replaced."""
        if self._encoding is None:
            raise OsimlintError(f"{self.name}: cannot be rewritten; fix it in a word processor")
        encoding = _BYTE_ORDERS.get((self._encoding, self.data[:2]), self._encoding)
        # Some East Asian encodings have two codes for one character, and write only one of them.
        if not self.data.endswith(saved := self.text.encode(encoding, "replace")):
            raise OsimlintError(
                f"{self.name}: cannot be rewritten exactly in {label(encoding)}; save it as UTF-8"
            )
        byte_order_mark = self.data.removesuffix(saved)
        try:
            return byte_order_mark + spliced(self.text, splices).encode(encoding)
        except UnicodeEncodeError as error:
            lacking = f"{label(encoding)} has no {error.object[error.start]!r}"
            raise OsimlintError(f"{self.name}: {lacking}; save it as UTF-8") from error


def parse_source(data: bytes, name: str, code_pages: Sequence[str]) -> Source:
    format = format_for_path(name)
    if format and not format.rewritable:
        from osimlint.prose.office import office_paragraphs

        paragraphs = office_paragraphs(data, name, format.name)
        text = "".join(f"{each.text}\n" for each in paragraphs)
        return Source(name, text, data, None, tuple(each.heading for each in paragraphs))
    text, encoding = decode(data, name, code_pages)
    return Source(name, text, data, encoding)
