"""Reads a user's file or standard input, up to a limit."""

import sys
from pathlib import Path

from osimlint.errors import OsimlintError
from osimlint.languages.profile import code_pages
from osimlint.prose.errors import TooLargeError, UnreadableError
from osimlint.prose.formats import format_for_path, format_named
from osimlint.prose.source import Source, parse_source

SIZE_LIMIT = 20_000_000
# Most of a large notebook is outputs, which cost little.
_NOTEBOOK_LIMIT = 200_000_000


def load_source(path: Path) -> Source:
    limit = _NOTEBOOK_LIMIT if format_for_path(path) is format_named("notebook") else SIZE_LIMIT
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise UnreadableError(f"{path}: {error.strerror}") from error
    return decode_source(data, str(path), limit)


def standard_input(name: str) -> Source:
    if sys.stdin is None:
        raise OsimlintError("standard input is closed")
    return decode_source(sys.stdin.buffer.read(SIZE_LIMIT + 1), name)


def decode_source(data: bytes, name: str, limit: int = SIZE_LIMIT) -> Source:
    if len(data) > limit:
        raise TooLargeError(
            f"{name}: over the size limit of {limit // 10**6} MB; split or exclude it"
        )
    return parse_source(data, name, code_pages())
