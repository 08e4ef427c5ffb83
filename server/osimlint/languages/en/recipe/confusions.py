"""What is known of English errors before any correction is read."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations, product
from pathlib import Path
from typing import Any

from osimlint.lexicon.error_model import ErrorTables
from osimlint.lexicon.words import FUNCTION_WORDS, Lexicon


def with_lists(tables: ErrorTables, lexicon: Lexicon, wordnet: Any) -> ErrorTables:
    return replace(
        tables,
        listed=_confusions(lexicon),
        phrases=dict(_phrases()),
        compounds=_compounds(lexicon, wordnet),
        repeatable=["had", "that"],
        spacing=True,
    )


def _confusions(lexicon: Lexicon) -> dict[str, list[str]]:
    listed = defaultdict(set)
    for line in _lines("confusions.txt"):
        for one, other in permutations(map(_forms, line.split()), 2):
            for word, meant in zip(one, other, strict=False):
                if word != meant and word in lexicon.ids and meant in lexicon.ids:
                    listed[word].add(meant)
    return {word: sorted(others) for word, others in listed.items()}


def _forms(entry: str) -> list[str]:
    word, *endings = entry.split("/")
    return [
        word,
        *((word.removesuffix("e") if each[0] in "ei" else word) + each for each in endings),
    ]


def _phrases() -> Iterator[tuple[str, str]]:
    for line in _lines("phrases.txt"):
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


def _lines(name: str) -> list[str]:
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]
