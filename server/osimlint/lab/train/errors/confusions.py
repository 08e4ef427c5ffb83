"""Reads a language's tables of known confusions."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import permutations
from pathlib import Path

from osimlint.lexicon.words import Lexicon


def table_lines(file: Path) -> list[str]:
    lines = file.read_text(encoding="utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]


def listed_pairs(
    lexicon: Lexicon, groups: Iterable[Iterable[Sequence[str]]]
) -> dict[str, list[str]]:
    """Each member of a group is a word's forms, which pair up in order with another's."""
    listed = defaultdict(set)
    for group in groups:
        for one, other in permutations(group, 2):
            for word, meant in zip(one, other, strict=False):
                if word != meant and word in lexicon.ids and meant in lexicon.ids:
                    listed[word].add(meant)
    return {word: sorted(others) for word, others in listed.items()}
