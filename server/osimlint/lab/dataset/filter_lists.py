"""The editable data of the filters: one TOML file for each language."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

from osimlint.errors import OsimlintError
from osimlint.lab.dataset.options import MEASURES
from osimlint.lab.dataset.wordnets import Wordnet
from osimlint.languages.profile import language_file
from osimlint.lexicon.similarity import LOW
from osimlint.project.sources import load_source

_KEYS = ("shortest-token", "type-share", "abstract-levels", "types", "affixes", "type-pairs")
_OPTIONAL_KEYS = ("measure", "max-relatedness")


class Scoring(NamedTuple):
    measure: str = "lch"
    max_relatedness: float = LOW


@dataclass(frozen=True)
class FilterLists:
    shortest_token: int
    type_share: float
    abstract_levels: int
    types: frozenset[str]
    affixes: frozenset[str]
    type_pairs: frozenset[tuple[str, str]]
    """Each pair in one order only."""


def default_lists(language: str) -> Path:
    if not (path := _own_lists(language)).is_file():
        raise OsimlintError(f"there are no filter lists for {language!r}; pass your own as --lists")
    return path


def read_scoring(language: str, lists: Path | None) -> Scoring:
    """Return how relatedness is scored by the given lists, or else by the language's own."""
    own, scoring = _own_lists(language), Scoring()
    for path in filter(None, (own if own.is_file() else None, lists)):
        with _table(path) as table:
            if (measure := table.get("measure", scoring.measure)) not in MEASURES:
                raise ValueError(f"measure must be one of {', '.join(MEASURES)}")
            table.setdefault("max-relatedness", scoring.max_relatedness)
            scoring = Scoring(measure, _number(table, "max-relatedness", 1))
    return scoring


def read_lists(path: Path, wordnet: Wordnet) -> FilterLists:
    def type_named(name: str) -> str:
        if (sense := wordnet.sense_named(name)) is None:
            raise ValueError(f"the wordnet has no sense {name!r}; write it like animal.n.01")
        return sense.name()

    with _table(path) as table:
        if odd := sorted((table.keys() - _OPTIONAL_KEYS) ^ set(_KEYS)):
            raise ValueError(f"the key {odd[0]} is {'unknown' if odd[0] in table else 'missing'}")
        if not isinstance(pairs := table["type-pairs"], dict):
            raise ValueError("type-pairs must be a table")
        affixes = _strings(table, "affixes")
        if any(len(affix) < 2 or affix[0] not in "-+" for affix in affixes):
            raise ValueError("an affix is written as -prefix or +suffix")
        return FilterLists(
            shortest_token=int(_number(table, "shortest-token", 100)),
            type_share=_number(table, "type-share", 1),
            abstract_levels=int(_number(table, "abstract-levels", 100)),
            types=frozenset(map(type_named, _strings(table, "types"))),
            affixes=frozenset(affixes),
            type_pairs=frozenset(
                (type_named(a), type_named(b)) for a in pairs for b in _strings(pairs, a)
            ),
        )


def _own_lists(language: str) -> Path:
    return language_file(language, "dataset.toml")


@contextmanager
def _table(path: Path) -> Iterator[dict[str, Any]]:
    """Yield the file's table, and blame the file for any ValueError."""
    try:
        yield tomllib.loads(normalize("NFC", load_source(path).text))
    except ValueError as error:
        raise OsimlintError(f"{path}: {error}") from error


def _strings(table: dict[str, Any], key: str) -> list[str]:
    if not (isinstance(value := table[key], list) and all(isinstance(v, str) for v in value)):
        raise ValueError(f"{key} must be a list of strings")
    return value


def _number(table: dict[str, Any], key: str, most: int) -> float:
    if not (isinstance(value := table[key], int | float) and 0 <= value <= most):
        raise ValueError(f"{key} must be a number from 0 to {most}")
    return value
