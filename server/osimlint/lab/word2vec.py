"""The word2vec formats: a line with the counts of words and dimensions, then a vector a word."""

import codecs
import gzip
import lzma
import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import IO, Any
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from osimlint.errors import OsimlintError

_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open}
_HEADER = re.compile(rb"\s*(\d+)\s+(\d+)\s*")
# Numbers as text hold none of these, and a few lines' worth of binary ones are sure to.
_BINARY = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_MOST_DIMENSIONS = 20_000
_LONGEST_LINE = 1 << 20

# A word and its numbers, which are parsed only if the word is wanted.
_Record = tuple[str, list[bytes] | NDArray[np.float32]]


def write_word2vec(path: Path, words: Sequence[str], vectors: NDArray[np.float32]) -> None:
    numbers = " %.6g" * vectors.shape[1]
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write(f"{len(words)} {vectors.shape[1]}\n")
        for word, vector in zip(words, vectors, strict=True):
            file.write(f"{word}{numbers % tuple(vector.tolist())}\n")


def read_word2vec(
    path: Path, words: Sequence[str], fold: Callable[[str], str]
) -> NDArray[np.float32]:
    """Return a row for each word: its own, else the first that folds to the same, else zeros.

    The file is text, with or without the first line, or binary. Only these words are kept of it.
    """
    wanted, folded = set(words), set(map(fold, words))
    exact: dict[str, NDArray[np.float32]] = {}
    loose: dict[str, NDArray[np.float32]] = {}
    try:
        with _OPENERS.get(path.suffix, open)(path, "rb") as file:
            dimensions, records = _open_records(file)
            for written, numbers in records:
                word = normalize("NFC", written.strip())
                if word in wanted and word not in exact:
                    exact[word] = _numbers(word, numbers)
                if (key := fold(word)) in folded and key not in loose:
                    loose[key] = _numbers(word, numbers)
    except (ValueError, EOFError, gzip.BadGzipFile, lzma.LZMAError, zlib.error) as error:
        raise OsimlintError(
            f"{path} cannot be read as word2vec or fastText vectors: {error}"
        ) from error
    zeros = np.zeros(dimensions, np.float32)
    return np.array([exact.get(word, loose.get(fold(word), zeros)) for word in words])


def _open_records(file: IO[bytes]) -> tuple[int, Iterator[_Record]]:
    first = file.readline(_LONGEST_LINE).removeprefix(codecs.BOM_UTF8)
    if first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise ValueError("it is UTF-16; save it as UTF-8")
    header = _HEADER.fullmatch(first)
    dimensions = int(header[2]) if header else len(first.split()) - 1
    if not 1 < dimensions <= _MOST_DIMENSIONS:
        raise ValueError(f"its first line does not show 2 to {_MOST_DIMENSIONS:,} dimensions")
    if not header:
        _numbers("the first word", first.split()[1:])
        return dimensions, _text_records(chain([first], file), dimensions)
    start = file.tell()
    is_binary = _BINARY.search(file.read(4096))
    file.seek(start)
    records = _binary_records(file, dimensions) if is_binary else _text_records(file, dimensions)
    return dimensions, _counted(records, int(header[1]))


def _text_records(lines: Iterable[bytes], dimensions: int) -> Iterator[_Record]:
    for line in filter(bytes.strip, lines):
        word, *numbers = line.rsplit(None, dimensions)
        try:
            text = word.decode()
        except UnicodeDecodeError as error:
            raise ValueError(f"{word[:40]!r} is not UTF-8") from error
        if len(numbers) != dimensions:
            raise ValueError(f"{text[:40]} does not have {dimensions} numbers")
        yield text, numbers


def _binary_records(file: IO[bytes], dimensions: int) -> Iterator[_Record]:
    while True:
        word = b"".join(iter(lambda: file.read(1) or b" ", b" "))
        if len(data := file.read(4 * dimensions)) < 4 * dimensions:
            return
        # word2vec itself cuts long words in the middle of a character.
        yield word.decode(errors="replace"), np.frombuffer(data, "<f4")


def _counted(records: Iterator[_Record], promised: int) -> Iterator[_Record]:
    found = 0
    for record in records:
        found += 1
        yield record
    if found != promised:
        raise ValueError(f"its first line promises {promised:,} words, but it holds {found:,}")


def _numbers(word: str, numbers: list[bytes] | NDArray[np.float32]) -> NDArray[np.float32]:
    try:
        vector = np.array(numbers, np.float32)
    except ValueError as error:
        raise ValueError(f"what follows {word[:40]} is not numbers") from error
    if not np.isfinite(vector).all():
        raise ValueError(f"the numbers of {word[:40]} are not finite")
    return vector
