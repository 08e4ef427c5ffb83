"""Labelled text: errors with their corrections, correct sentences that tempt, and clean text."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from osimlint.errors import OsimlintError
from osimlint.languages.data_files import read_lines
from osimlint.prose.block import normalise

_LONE_PARAGRAPH_WORDS = 60


@dataclass(frozen=True)
class Error:
    block: int
    start: int
    end: int
    right: str
    kind: str

    def is_fixed_by(
        self,
        text: str,
        start: int,
        end: int,
        replacement: str,
        fold: Callable[[str], str] = str.casefold,
    ) -> bool:
        """An edit may cover more or less than the error does, as long as the result is the same."""
        corrected = text[: self.start] + self.right + text[self.end :]
        return fold(text[:start] + replacement + text[end:]) == fold(corrected)


@dataclass(frozen=True)
class Item:
    """One document, as normalised blocks."""

    source: str
    blocks: tuple[str, ...]
    errors: tuple[Error, ...] = ()

    @property
    def words(self) -> int:
        return sum(block.count(" ") + 1 for block in self.blocks)

    @property
    def corrected(self) -> str:
        """Of one block with one error."""
        [text], [error] = self.blocks, self.errors
        return text[: error.start] + error.right + text[error.end :]


@dataclass(frozen=True)
class LabelledSet:
    errors: list[Item]
    traps: list[Item]
    clean: list[Item]

    @cached_property
    def lone_paragraphs(self) -> list[Item]:
        return lone_paragraphs(self.clean)


def lone_paragraphs(items: Iterable[Item]) -> list[Item]:
    """The short paragraphs, each as a document of its own."""
    lone = (Item(item.source, (block,)) for item in items for block in item.blocks)
    return [item for item in lone if item.words <= _LONE_PARAGRAPH_WORDS]


def read_labelled(folder: Path) -> LabelledSet:
    try:
        labelled = LabelledSet(
            list(_errors(folder)),
            [Item("traps", (normalise(line),)) for line in _lines(folder, "traps*.txt")],
            [
                Item(path.stem, tuple(map(normalise, document.split("\n"))))
                for path in sorted(folder.glob("clean*/*.txt"))
                for document in path.read_text(encoding="utf-8-sig").strip().split("\n\n")
            ],
        )
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise OsimlintError(f"{folder} is not a valid labelled set: {error!r}") from error
    if not (labelled.errors or labelled.traps or labelled.clean):
        raise OsimlintError(
            f"{folder} holds no *errors*.jsonl, malapropisms*.tsv, traps*.txt or clean*/*.txt"
        )
    return labelled


def _errors(folder: Path) -> Iterator[Item]:
    yield from map(_correction, _lines(folder, "*errors*.jsonl"))
    for path in sorted(folder.glob("malapropisms*.tsv")):
        for row in csv.DictReader(_lines(folder, path.name), delimiter="\t"):
            wrong = re.search(rf"(?i)\b{re.escape(row['wrong'])}\b", row["sentence"])
            if wrong is None:
                raise ValueError(f"{row['wrong']} is not in its sentence")
            yield _item("malapropisms", row["sentence"], wrong.span(), row["right"], "malapropism")


def read_corrections(file: Path) -> list[Item]:
    """A file like *errors*.jsonl, which may be compressed."""
    try:
        return list(map(_correction, filter(None, read_lines(file))))
    except (ValueError, KeyError, TypeError) as error:
        raise OsimlintError(f"{file} is not a valid file of corrections: {error!r}") from error


def _correction(line: str) -> Item:
    row = json.loads(line)
    start = row["start"]
    end = row.get("end") or start + len(re.split(r"[^\w'’]", row["text"][start:])[0])
    return _item(row.get("source", "errors"), row["text"], (start, end), row["right"], row["kind"])


def _item(source: str, text: str, span: tuple[int, int], right: str, kind: str) -> Item:
    start, end = len(normalise(text[: span[0] + 1])) - 1, len(normalise(text[: span[1]]))
    return Item(source, (normalise(text),), (Error(0, start, end, normalise(right), kind),))


def _lines(folder: Path, pattern: str) -> Iterator[str]:
    for path in sorted(folder.glob(pattern)):
        yield from filter(None, path.read_text(encoding="utf-8-sig").split("\n"))
