"""What is known of English errors before any correction is read."""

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
    """WordNet's nouns of two content words, where the lexicon has them as one word too."""
    pairs = (name.replace("-", "_").split("_") for name in wordnet.all_lemma_names("n"))
    forms = ([pair[0], pair[1] + end] for pair in pairs if len(pair) == 2 for end in ("", "s"))
    return sorted(
        {
            " ".join(pair)
            for pair in forms
            if "".join(pair) in lexicon.ids and min(map(lexicon.id_of, pair)) >= FUNCTION_WORDS
        }
    )


def _lines(name: str) -> list[str]:
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]
