"""Splits a word into a stem and an ending, in every way that spells it, likeliest first."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from math import prod
from pathlib import Path
from typing import NamedTuple

from osimlint.errors import OsimlintError
from osimlint.languages.tr.morphology.grammar import endings
from osimlint.languages.tr.morphology.inflection import Ending, Stem, inflect
from osimlint.languages.tr.morphology.letters import VOWELS, skeleton

STEMS_FILE, SUFFIXES_FILE = "stems.tsv", "suffixes.json"
END = "."
LONGEST_WORD = 45
_UNSEEN = 1e-5  # The chance of a suffix where the corpus never has it.


class Parse(NamedTuple):
    spelling: str
    stem: Stem
    ending: Ending
    uses: float
    """How often the corpus should have it, going by its stem and its suffixes."""


class Parser:
    """`chances` has, for each suffix or kind of stem, the chance of each suffix after it."""

    def __init__(
        self, counts: Mapping[Stem, float], chances: Mapping[str, Mapping[str, float]]
    ) -> None:
        self.counts, self.chances = counts, chances
        self._by_shape: dict[str, list[Stem]] = defaultdict(list)
        for stem in counts:
            shapes = {stem.plain, stem.bound}
            if stem.kind == "verb" and stem.plain[-1] in VOWELS:
                shapes.add(stem.plain[:-1])  # As in `başlıyor`.
            for shape in set(map(skeleton, shapes)):
                self._by_shape[shape].append(stem)
        self._spelled_like = lru_cache(maxsize=1 << 15)(self._find_parses)
        self.parses = lru_cache(maxsize=1 << 15)(self._parses)
        self.chance = lru_cache(maxsize=1 << 15)(self._chance)

    @staticmethod
    @lru_cache(maxsize=2)  # The analyser and the lexicon share one.
    def load(folder: Path) -> Parser:
        try:
            lines = (folder / STEMS_FILE).read_text(encoding="utf-8").splitlines()
            rows = (line.split("\t") for line in lines)
            counts = {Stem._make(row[1:]): float(row[0]) for row in rows}
            return Parser(counts, json.loads((folder / SUFFIXES_FILE).read_bytes()))
        except (OSError, ValueError, TypeError) as error:
            raise OsimlintError(
                f"the stems in {folder} cannot be read ({error}); reinstall the model or run "
                "`osimlint train`"
            ) from error

    def save(self, folder: Path) -> None:
        lines = ("\t".join([f"{count:.3g}", *stem]) + "\n" for stem, count in self.counts.items())
        (folder / STEMS_FILE).write_bytes("".join(lines).encode())
        (folder / SUFFIXES_FILE).write_bytes(json.dumps(self.chances, sort_keys=True).encode())

    def diacritic_variants(self, word: str) -> Sequence[Parse]:
        """The parses of the word, and of every word that differs from it only in diacritics."""
        return self._spelled_like(skeleton(word))

    def bases(self, word: str) -> Iterator[tuple[Stem, str]]:
        """The stems that the word starts with and the rest of it, diacritics aside."""
        letters = skeleton(word) if len(word) <= LONGEST_WORD else ""
        for size in range(1, len(letters) + 1):
            for stem in self._by_shape.get(letters[:size], ()):
                yield stem, letters[size:]

    def parse(self, spelling: str, stem: Stem, ending: Ending) -> Parse:
        return Parse(spelling, stem, ending, self.counts[stem] * self.chance(stem.kind, ending))

    def _parses(self, word: str) -> Sequence[Parse]:
        return [parse for parse in self.diacritic_variants(word) if parse.spelling == word]

    def _find_parses(self, letters: str) -> Sequence[Parse]:
        found = dict.fromkeys(
            self.parse(spelling, stem, ending)
            for stem, rest in self.bases(letters)
            for ending in endings(stem.kind, rest)
            if skeleton(spelling := inflect(stem, ending)) == letters
        )
        return sorted(found, key=lambda parse: -parse.uses)

    def _chance(self, kind: str, ending: Ending) -> float:
        steps = pairwise([kind, *ending, END])
        return prod(self.chances.get(first, {}).get(then, _UNSEEN) for first, then in steps)
