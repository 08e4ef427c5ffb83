"""Reads the tables, texts and treebanks that the studies are given."""

import codecs
import csv
import lzma
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from osimlint.errors import OsimlintError

_TREEBANK_COLUMNS = 10
_WORD = re.compile(r"[^\W\d_]+")


class TreebankWord(NamedTuple):
    form: str
    lemma: str
    part_of_speech: str
    relation: str


class Vocabulary(NamedTuple):
    untagged: set[str]
    nouns: set[str]
    """Lemmas."""
    verbs: set[str]
    """Forms."""


def read_text(path: Path) -> str:
    """A code page is refused: the studies are of many languages, so it cannot be guessed."""
    try:
        data = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
        is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return normalize("NFC", data.decode("utf-16" if is_utf16 else "utf-8-sig"))
    except lzma.LZMAError as error:
        raise OsimlintError(f"{path}: not a whole xz file ({error})") from error
    except UnicodeDecodeError as error:
        raise OsimlintError(f"{path} is not UTF-8 text; save it as UTF-8") from error


def read_rows(path: Path, width: int) -> list[list[str]]:
    """Read lines of at least `width` cells, parted by tabs, semicolons or commas."""
    lines = read_text(path).splitlines()
    first = next(filter(str.strip, lines), "")
    delimiter = max("\t,;", key=lambda mark: (mark == "\t" and mark in first, first.count(mark)))
    # In a table of tokens, a quotation mark is a token like any other.
    is_plain = delimiter == "\t" and '"' not in first
    reader = csv.reader(lines, delimiter=delimiter, quotechar=None if is_plain else '"')
    rows = []
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                if len(cells) < width:
                    raise csv.Error(f"expected {width} cells, but found {len(cells)}")
                rows.append(cells)
    except csv.Error as error:
        raise OsimlintError(f"{path}:{reader.line_num}: {error}") from error
    if not rows:
        raise OsimlintError(f"{path} is empty")
    return rows


def read_records(path: Path, required: Sequence[str]) -> list[dict[str, str]]:
    """Read a table whose first line names its columns."""
    header = [name.lower() for name in read_rows(path, 1)[0]]
    if missing := [name for name in required if name not in header]:
        raise OsimlintError(f"{path}: the first line names no column {' or '.join(missing)}")
    rows = read_rows(path, 1 + max(map(header.index, required)))[1:]
    return [dict(zip(header, row, strict=False)) for row in rows]


def read_treebank(path: Path) -> Iterator[TreebankWord]:
    """Yield the syntactic words of a CoNLL-U file."""
    for number, line in enumerate(read_text(path).splitlines(), start=1):
        if not line.strip() or line.startswith("#"):
            continue
        cells = line.split("\t")
        if len(cells) != _TREEBANK_COLUMNS:
            raise OsimlintError(f"{path}:{number}: CoNLL-U has ten cells a line, parted by tabs")
        if cells[0].isdecimal():
            yield TreebankWord(cells[1], cells[2], cells[3], cells[7])


def read_vocabulary(paths: Iterable[Path]) -> Vocabulary:
    """Gather the words of plain texts, word lists and .conllu treebanks."""
    found = Vocabulary(set(), set(), set())
    for path in paths:
        if ".conllu" in path.suffixes:
            words = list(read_treebank(path))
            found.nouns.update(word.lemma for word in words if word.part_of_speech == "NOUN")
            found.verbs.update(word.form for word in words if word.part_of_speech == "VERB")
        else:
            found.untagged.update(word[0] for word in _WORD.finditer(read_text(path)))
    return found
