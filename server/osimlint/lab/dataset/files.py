"""The file formats of OSimUnr: a word a line, or tab-separated pairs under `w1 w2 COLUMN...`."""

import csv
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from osimlint.errors import OsimlintError
from osimlint.languages.data_files import read_lines

# Spreadsheets save these files with commas or semicolons, and may quote every cell.
_HEADER = re.compile(r'\s*"?w1"? *([\t,;]) *"?w2\b', re.IGNORECASE)
_TEXT_COLUMNS = ("", "note", "filter", "reason")
_ROWS_A_WRITE = 100_000


@dataclass(frozen=True)
class Pairs:
    """Pairs of positions in `words`, with a value for each pair in each column."""

    words: Sequence[str]
    ids: NDArray[np.int32]
    columns: Mapping[str, NDArray[Any]] = field(default_factory=dict)

    @classmethod
    def of(cls, pairs: Iterable[Sequence[str]]) -> Self:
        known: dict[str, int] = {}
        ids = [known.setdefault(word, len(known)) for pair in pairs for word in pair]
        return cls(list(known), np.array(ids, np.int32).reshape(-1, 2))

    def __len__(self) -> int:
        return len(self.ids)

    def __iter__(self) -> Iterator[tuple[str, str]]:
        first, second = np.array(self.words, object)[self.ids.T]
        return zip(first, second, strict=True)

    def select(self, rows: NDArray[Any] | slice) -> Self:
        columns = {name: values[rows] for name, values in self.columns.items()}
        return replace(self, ids=self.ids[rows], columns=columns)

    def with_columns(self, **columns: NDArray[Any]) -> Self:
        return replace(self, columns={**self.columns, **columns})

    def without(self, *names: str) -> Self:
        return replace(self, columns={k: v for k, v in self.columns.items() if k not in names})


def read_pairs(path: Path) -> Pairs:
    """Read the pairs and every column but `Note`. An empty cell reads as NaN."""
    lines = read_lines(path)
    top = next((at for at, line in enumerate(lines[:10]) if _HEADER.match(line)), None)
    if top is None or not (header := _HEADER.match(lines[top])):
        raise OsimlintError(f"{path}: no header; the first line must start with w1, a tab and w2")
    reader = csv.reader(lines[top:], delimiter=header[1], skipinitialspace=True)
    names = [name.strip().lower() for name in next(reader)]
    numbers: dict[int, list[float]] = {
        at: [] for at, name in enumerate(names) if at > 1 and name not in _TEXT_COLUMNS
    }
    words = []
    try:
        for row in reader:
            if not any(cells := [cell.strip() for cell in row]):
                continue
            if len(cells) < 2 or not all(cells[:2]):
                raise ValueError("two words are needed")
            if any(cells[len(names) :]):
                raise ValueError("there are more cells than the header names")
            words.append((normalize("NFC", cells[0]), normalize("NFC", cells[1])))
            for at, values in numbers.items():
                values.append(_number(cells[at], names[at]) if at < len(cells) else math.nan)
    except (ValueError, csv.Error) as error:
        raise OsimlintError(f"{path}:{top + reader.line_num}: {error}") from error
    return Pairs.of(words).with_columns(**{names[at]: np.array(v) for at, v in numbers.items()})


def _number(cell: str, column: str) -> float:
    try:
        return float(cell or "nan")
    except ValueError:
        raise ValueError(
            f"{column} is {cell[:40]!r}, not a number like 0.5; only a Note column may hold text"
        ) from None


def write_pairs(path: Path, pairs: Pairs) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write("\t".join(["w1", "w2", *pairs.columns]) + "\n")
        words = np.array(pairs.words, object)
        for start in range(0, len(pairs), _ROWS_A_WRITE):
            part = pairs.select(slice(start, start + _ROWS_A_WRITE))
            cells = [*words[part.ids.T], *map(_as_text, part.columns.values())]
            file.write("\n".join(map("\t".join, zip(*cells, strict=True))) + "\n")


def _as_text(values: NDArray[Any]) -> NDArray[np.object_]:
    if values.dtype == object:
        return values
    # Millions of scores have a few hundred values between them, and each is written out once.
    distinct, places = np.unique(values, return_inverse=True)
    texts = ["" if math.isnan(value) else repr(value) for value in distinct.tolist()]
    picked: NDArray[np.object_] = np.array(texts, object)[places]
    return picked


def read_words(path: Path) -> list[str]:
    words = [normalize("NFC", word) for line in read_lines(path) if (word := line.strip())]
    if not words:
        raise OsimlintError(f"{path} holds no words")
    if odd := next((word for word in words if re.search(r'[\t,;"]', word)), None):
        raise OsimlintError(f"{path}: expected one word a line, but found {odd[:60]!r}")
    return words
