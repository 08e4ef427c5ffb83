"""The ways in which an English word may be one step away from simpler words, by its spelling."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from osimlint.languages.en.morphology.affixes import (
    DERIVATIONS,
    INFLECTIONS,
    PREFIXES,
    RESPELLINGS,
    Suffix,
)
from osimlint.languages.morphology.analysis import Analysis, join

_VOWELS = "aeiouy"
# One syllable with a short vowel: its last letter doubles, so hoping is not hop+ing.
_MUST_DOUBLE = re.compile(r"(?:qu|[^aeiou])*[aeiou][^aeiouwxy]")
_UNIT = re.compile(r"([-_=+~])([^-_=+~]+)")
_LONGEST_AFFIX = 10


class Step(NamedTuple):
    """One step. With no affix and a single base, it leads to another spelling of the word."""

    bases: tuple[str, ...]
    prefix: str = ""
    suffix: str = ""
    inflects: bool = False
    bound: tuple[str, ...] = ()
    """The bases that are roots as they stand, and are not to be looked up as words."""

    def __str__(self) -> str:
        """Write the paper's notation, but with `=` for a bound root and `~` for an inflection."""
        prefix = f"-{self.prefix}" if self.prefix else ""
        bases = "".join(("=" if base in self.bound else "_") + base for base in self.bases)
        suffix = ("~" if self.inflects else "+") + self.suffix if self.suffix else ""
        return prefix + bases + suffix

    def applied(self, word: str, bases: list[Analysis]) -> Analysis:
        """Analyse the word that this step leads from, given the analyses of its bases."""
        respells = len(bases) == 1 and not (self.prefix or self.suffix)
        return join(
            bases[0].headword if self.inflects or respells else word,
            (self.prefix,) if self.prefix else (),
            bases,
            (self.suffix,) if self.suffix else (),
        )

    @classmethod
    def parse(cls, text: str) -> Step:
        units = _UNIT.findall(text)
        affixes = dict(units)
        return cls(
            bases=tuple(unit for mark, unit in units if mark in "_="),
            prefix=affixes.get("-", ""),
            suffix=affixes.get("+") or affixes.get("~", ""),
            inflects="~" in affixes,
            bound=tuple(unit for mark, unit in units if mark == "="),
        )


class SuffixIndex:
    def __init__(self, suffixes: list[Suffix]) -> None:
        self._by_spelling: defaultdict[str, list[Suffix]] = defaultdict(list)
        for suffix in suffixes:
            self._by_spelling[suffix.spelling].append(suffix)

    def endings(self, word: str) -> Iterator[Suffix]:
        """Yield the suffixes that the word ends with, longest first."""
        for cut in range(max(1, len(word) - _LONGEST_AFFIX), len(word)):
            yield from self._by_spelling.get(word[cut:], ())

    def strip(self, word: str) -> Iterator[tuple[str, Suffix]]:
        """Yield each suffix with each string to which adding it would give the word."""
        for suffix in self.endings(word):
            for base in _bases(word.removesuffix(suffix.spelling), suffix):
                yield base, suffix


inflections = SuffixIndex(INFLECTIONS)
derivations = SuffixIndex(DERIVATIONS)


def strip_prefixes(word: str) -> Iterator[tuple[str, str]]:
    """Yield each prefix with the rest of the word, longest prefix first."""
    for cut in range(min(_LONGEST_AFFIX, len(word) - 3), 0, -1):
        if word[:cut] in PREFIXES:
            yield word[:cut], word[cut:]


def halves(word: str, shortest: int) -> Iterator[tuple[str, str]]:
    for cut in range(shortest, len(word) - shortest + 1):
        yield word[:cut], word[cut:]


def american_spellings(word: str) -> Iterator[str]:
    for british, american in RESPELLINGS:
        if (respelled := re.sub(british, american, word, count=1)) != word:
            yield respelled


def inflection_name(form: str, word_class: str) -> str:
    if word_class == "a":
        return "est" if form.endswith("st") else "er"
    if word_class == "n" or re.search("(?<!wa)s$", form):
        return "s"
    return "ing" if form.endswith("ing") else "ed"


def _bases(stem: str, suffix: Suffix) -> Iterator[str]:
    """Undo the spelling changes at the join: a lost e, a doubled consonant, y turned to i."""
    if suffix.replaces:
        yield stem + suffix.replaces
    elif suffix.spelling == "s":
        if not stem.endswith(("s", "x", "z", "sh")):
            yield stem
    elif suffix.spelling == "es":
        if stem.endswith(("s", "x", "z", "sh", "ch", "o")):
            yield stem
    elif suffix.spelling == "ally":
        if stem.endswith("ic"):
            yield stem
    else:
        if stem.endswith("i") and not suffix.spelling.startswith("i"):
            yield stem[:-1] + "y"
        if suffix.spelling[0] not in _VOWELS:
            yield stem
            if stem.endswith(("u", "dg")):
                yield stem + "e"
            return
        yield stem + "e"
        if not _MUST_DOUBLE.fullmatch(stem) and not (stem[-1] == suffix.spelling[0] == "e"):
            yield stem
        if stem.endswith((stem[-1] * 2, "ick")) and stem[-1] not in _VOWELS:
            yield stem[:-1]
