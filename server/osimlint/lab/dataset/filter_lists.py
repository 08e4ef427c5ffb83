"""The editable data of the filters: one TOML file for each language."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nltk.corpus.reader.wordnet import WordNetError

from osimlint.errors import OsimlintError
from osimlint.prose.source import load_source

_KEYS = ("shortest-token", "type-share", "abstract-levels", "types", "affixes", "type-pairs")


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
    path = Path(__file__).parent / "lists" / f"{language}.toml"
    if not path.is_file():
        raise OsimlintError(f"there are no filter lists for {language!r}; pass your own as --lists")
    return path


def read_lists(path: Path, wordnet: Any) -> FilterLists:
    def type_named(name: str) -> str:
        try:
            return str(wordnet.synset(name).name())
        except (WordNetError, ValueError, LookupError) as error:
            raise ValueError(f"WordNet has no sense {name!r}; write it like animal.n.01") from error

    try:
        table = tomllib.loads(load_source(path).text)
        if odd := sorted(table.keys() ^ _KEYS):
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
