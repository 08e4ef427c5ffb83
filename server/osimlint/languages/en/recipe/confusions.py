"""What is known of English errors before any correction is read."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any

from osimlint.lab.train.errors.confusions import listed_pairs, table_lines
from osimlint.lexicon.error_model import ErrorTables
from osimlint.lexicon.words import FUNCTION_WORDS, Lexicon


def with_lists(tables: ErrorTables, lexicon: Lexicon, wordnet: Any) -> ErrorTables:
    lines = table_lines(Path(__file__).with_name("confusions.txt"))
    return replace(
        tables,
        listed=listed_pairs(lexicon, (map(_forms, line.split()) for line in lines)),
        phrases=dict(_phrases()),
        compounds=_compounds(lexicon, wordnet),
        repeatable=["had", "that"],
        spacing=True,
    )


def _forms(entry: str) -> list[str]:
    word, *endings = entry.split("/")
    return [
        word,
        *((word.removesuffix("e") if each[0] in "ei" else word) + each for each in endings),
    ]


def _phrases() -> Iterator[tuple[str, str]]:
    for line in table_lines(Path(__file__).with_name("phrases.txt")):
        wrong, right = (
            list(map(" ".join, product(*(word.split("/") for word in side.split()))))
            for side in line.split(" > ")
        )
        yield from ((each, right[at * len(right) // len(wrong)]) for at, each in enumerate(wrong))


def _compounds(lexicon: Lexicon, wordnet: Any) -> list[str]:
    """WordNet's nouns of two words, where the lexicon has them as one word too.

    With a hyphen and a function word, as in "set-up", the two words are likelier a verb.
    """
    return sorted(
        {
            " ".join(pair) + ending
            for name in wordnet.all_lemma_names("n")
            if len(pair := re.split("[-_]", name)) == 2
            if "_" in name or min(map(lexicon.id_of, pair)) >= FUNCTION_WORDS
            for ending in ("", "s")
            if "".join(pair) + ending in lexicon.ids
        }
    )
