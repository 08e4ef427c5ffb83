"""From the bytes of a file to its text, and back."""

import codecs
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import charset_normalizer

from osimlint.errors import OsimlintError
from osimlint.prose.errors import NotProseError, TooLargeError, UnreadableError
from osimlint.prose.formats import format_for_path
from osimlint.prose.languages import choose_languages
from osimlint.prose.signs import DEFAULT_LANGUAGE, known_languages, signs_of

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
_USUAL_CODE_PAGE = "cp1252"
_MARKUP = re.compile(r"</?\w[^<>]*>|[{}|_]")
_SAMPLED_LINES = 200
_TELLING_SHARE = 0.1  # Of those lines. The others may be too short, or hold only a name.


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
            name = encoding.replace("cp", "Windows-")
            raise OsimlintError(
                f"{self.name}: {name} has no {error.object[error.start]!r}; save it as UTF-8"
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
        cp_isolation=["utf_8", "utf_16", _USUAL_CODE_PAGE],
        steps=1,
        chunk_size=1,
        threshold=float("inf"),
        preemptive_behaviour=False,
    ).best()
    if match is None or "\0" in str(match):
        raise NotProseError(
            f"{name}: binary data, or text that is not UTF-8, UTF-16 with a BOM, "
            "Windows-1252 or Windows-1254"
        )
    if match.encoding == _USUAL_CODE_PAGE:
        encoding = _code_page(data)
        return Source(name, data.decode(encoding), data, encoding)
    return Source(name, str(match), data, match.encoding)


def _code_page(data: bytes) -> str:
    """Any bytes fit several code pages. The right one is that whose own language they spell."""
    lines = [line for line in data.splitlines() if not line.isascii()]
    for language in known_languages():
        encoding = f"cp{signs_of(language).code_page}"
        if language == DEFAULT_LANGUAGE or "\ufffd" in data.decode(encoding, "replace"):
            continue
        differing = [
            line for line in lines if line.decode(encoding) != line.decode(_USUAL_CODE_PAGE)
        ]
        # Where none differs, the choice still decides which letters a fix can write.
        sample = (differing or lines)[:_SAMPLED_LINES]
        prose = [_MARKUP.sub(" ", line.decode(encoding)).strip() for line in sample]
        chosen = [choose_languages([line])[0] for line in prose]
        if chosen.count(language) > _TELLING_SHARE * len(chosen):
            return encoding
    return _USUAL_CODE_PAGE
