"""Reads training text: plain or .xz files, one paragraph a line, a blank line between documents."""

import lzma
import zlib
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from osimlint.errors import OsimlintError

_PATTERNS = ("*.txt", "*.xz")
_HELD_OUT_ONE_IN = 40


def find_shards(paths: Iterable[Path]) -> list[Path]:
    """Return the files that are named, and the .txt and .xz files under the folders."""
    shards: list[Path] = []
    for path in paths:
        if not path.exists():
            raise OsimlintError(f"{path}: no such file or folder")
        found = sorted(file for pattern in _PATTERNS for file in path.rglob(pattern))
        if path.is_dir() and not found:
            raise OsimlintError(f"{path} holds no .txt or .xz files")
        shards += found or [path]
    return shards


def documents(shard: Path, *, held_out: bool = False) -> Iterator[list[str]]:
    """Yield the paragraphs of each training document, or of each one that training never sees."""
    opener = lzma.open if shard.suffix == ".xz" else open
    try:
        with opener(shard, "rt", encoding="utf-8-sig") as file:
            for has_text, lines in groupby(map(str.strip, file), key=bool):
                if has_text and _is_held_out(paragraphs := list(lines)) == held_out:
                    yield paragraphs
    except (OSError, EOFError, UnicodeDecodeError, lzma.LZMAError) as error:
        raise OsimlintError(f"{shard} cannot be read as UTF-8 text: {error}") from error


def _is_held_out(paragraphs: list[str]) -> bool:
    # By content, so that the split survives renaming and reordering the files.
    return zlib.crc32(paragraphs[0].encode()) % _HELD_OUT_ONE_IN == 0
