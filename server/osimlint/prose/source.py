"""From the bytes of a file to its text, and back."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import chardet

from osimlint.errors import OsimlintError

SIZE_LIMIT = 20_000_000


class UnreadableError(OsimlintError):
    """The system would not let the file be read."""


class NotProseError(OsimlintError):
    """The data is binary, damaged or in no known encoding."""


class TooLargeError(OsimlintError):
    """The data is over the size limit."""


@dataclass(frozen=True)
class Source:
    text: str
    encoding: str

    def edited(self, replacements: Sequence[tuple[int, int, str]]) -> bytes:
        text = self.text
        for start, end, new in sorted(replacements, reverse=True):
            text = text[:start] + new + text[end:]
        return text.encode(self.encoding)


def load_source(path: Path) -> Source:
    try:
        with path.open("rb") as file:
            return decode_source(file.read(SIZE_LIMIT + 1), str(path))
    except OSError as error:
        raise UnreadableError(f"{path}: {error.strerror}") from error


def decode_source(data: bytes, name: str) -> Source:
    if len(data) > SIZE_LIMIT:
        raise TooLargeError(f"{name}: larger than the limit of {SIZE_LIMIT // 10**6} MB")
    encoding = chardet.detect(data)["encoding"]
    if encoding is None:
        raise NotProseError(f"{name}: binary data, not text")
    return Source(data.decode(encoding), encoding)
