"""Every way in which a stem could be made of smaller ones, each with a score.

Scores are roughly log odds. One under zero marks a match by chance: the base is short or rare, the
word is too common to be made of it, or the affix is seldom what it seems.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from math import log10
from typing import NamedTuple

from osimlint.languages.tr.morphology import affixes
from osimlint.languages.tr.morphology.affixes import Suffix
from osimlint.languages.tr.morphology.grammar import lengths
from osimlint.languages.tr.morphology.inflection import Stem, inflect, spell_out
from osimlint.languages.tr.morphology.letters import VOWELS
from osimlint.languages.tr.morphology.parser import Parse, Parser

_MOST_SUFFIXES = 3  # Between one listed stem and the next.
_SHORTEST_PART = 3
_NOMINAL = ("noun", "predicate")
_REDUPLICATED = re.compile(f"([^{VOWELS}]?[{VOWELS}])[pmrs](?=\\1.)")  # kıpkırmızı
_ONOMATOPOEIA = re.compile(r"(.[aıiouü].{1,2}[ıiuü][lr])(?:t[ıiuü]|d[ae])")  # cızırtı, fısılda
# What the second half of a compound may end in: buzdolab-ı, kitapsev-er.
_NOUN_HEADS = {(), ("sH",), ("lAr", "sH"), ("lH",), ("lH", "lAr")}
_VERB_HEADS = {("Hr",), ("yAn",), ("mAz",), ("DH",), ("mA",)}

_BY_SHAPE = 2.5  # The score of a split that rests on a telling shape, with no listed base.


class Split(NamedTuple):
    """Each base is a stem, which may come apart in turn, or a root that the dictionary lacks."""

    score: float
    bases: tuple[Stem | str, ...]
    suffixes: tuple[str, ...] = ()
    prefixes: tuple[str, ...] = ()


class Splitter:
    def __init__(self, parser: Parser, word: str, is_verb: bool, count: float) -> None:
        """`word` is the plain shape of a stem. Its `count` is 0 if the dictionary lacks it."""
        self._parser = parser
        self._word = word
        self._is_verb = is_verb
        self._is_listed = count > 0
        self._commonness = log10(count + 1)

    def splits(self) -> list[Split]:
        splits = [*self._suffixed(), *self._compounded()]
        return splits if self._is_verb else [*splits, *self._borrowed(), *self._prefixed()]

    def _suffixed(self) -> Iterator[Split]:
        word = self._word
        for base, rest in self._parser.bases(word):
            if len(base.plain) >= len(word) or base.kind not in (*_NOMINAL, "third", "verb"):
                continue
            for chain in suffix_chains(rest, base.kind == "verb", self._is_verb):
                if inflect(base, ending := tuple(suffix.name for suffix in chain)) == word:
                    score = self._base_score(base) + self._chain_score(chain, base, len(rest))
                    yield Split(score, (base,), spell_out(base, ending))
        if sound := _ONOMATOPOEIA.fullmatch(word):
            yield Split(_BY_SHAPE, (sound[1],), ("DA" if self._is_verb else "DH",))

    def _base_score(self, base: Stem) -> float:
        letters = min(len(base.plain), 6)
        length = 2.4 * letters - 2 * (letters < 3) + (base.kind == "verb")
        return (
            length + 2.3 * self._uses(base) - 1.6 * self._commonness + (not self._is_listed) - 6.5
        )

    @staticmethod
    def _chain_score(chain: tuple[Suffix, ...], base: Stem, letters: int) -> float:
        ambiguity = sum(suffix.ambiguity for suffix in chain)
        # After a vowel, an ambiguous suffix is often down to one consonant.
        reduced = ambiguity > 0 and base.plain[-1] in VOWELS
        return (
            1.5 * min(letters / len(chain), 3)
            + len(chain)
            - 1
            - 3.4 * max(ambiguity, 1)
            - 2.6 * reduced
        )

    def _borrowed(self) -> Iterator[Split]:
        word = self._word
        for suffix in filter(word.endswith, affixes.LOAN_SUFFIXES):
            if len(start := word.removesuffix(suffix)) < _SHORTEST_PART:
                continue
            score = 0.6 * min(len(suffix), 4) + 2.7 * min(len(start), 5) - 1.3 * self._commonness
            for lost_vowel in ("", *"aeio"):
                for base in self._nouns(start + lost_vowel):
                    if len(base.plain) < len(word):
                        evidence = 0.4 * self._uses(base) - 2 * len(lost_vowel)
                        yield Split(score + evidence - 10.3, (base,), (suffix,))
        for end in filter(word.endswith, affixes.BOUND_ROOTS):
            if len(start := word.removesuffix(end)) >= _SHORTEST_PART:
                yield Split(_BY_SHAPE, (start,), (end,))

    def _prefixed(self) -> Iterator[Split]:
        word = self._word
        reduplicated = [found[0]] if (found := _REDUPLICATED.match(word)) else []
        for prefix in filter(word.startswith, (*affixes.PREFIXES, *reduplicated)):
            # Few words repeat their start by chance, so a common one may still be such a form.
            commonness = self._commonness * (1 if prefix in reduplicated and len(word) > 6 else 4)
            for base in self._nouns(word.removeprefix(prefix)):
                if len(base.plain) >= _SHORTEST_PART:
                    score = 1.2 * len(prefix) + self._uses(base) - commonness - 0.6
                    yield Split(score, (base,), prefixes=(prefix,))
        for root in filter(word.startswith, affixes.FIRST_ROOTS):
            for base in self._nouns(word.removeprefix(root)):
                if len(base.plain) >= _SHORTEST_PART:
                    yield Split(_BY_SHAPE + 0.5, (root, base))

    def _compounded(self) -> Iterator[Split]:
        for size in range(2, len(self._word) - 1):
            start, rest = self._word[:size], self._word[size:]
            firsts = self._nouns(start)
            if self._is_verb and rest in affixes.LIGHT_VERBS and firsts:
                yield Split(6 * (size - _SHORTEST_PART), (firsts[0], rest))
            # Ottoman compounds have a linking vowel: sefir-i kebir.
            is_linked = rest[0] in "ıiuü" and len(rest) > _SHORTEST_PART + 1
            for head in (rest, rest[1:]) if is_linked and firsts else (rest,):
                first = next((each for each in firsts if head != rest or each.plain == start), None)
                second = next(filter(self._can_end_compound, self._parser.parses(head)), None)
                if second and (first or not self._is_listed):
                    score = self._compound_score(start, first, second)
                    ending = spell_out(second.stem, second.ending)
                    yield Split(score, (first or start, second.stem), ending)

    def _compound_score(self, start: str, first: Stem | None, second: Parse) -> float:
        lengths = 1.5 * min(len(start), 5) + 1.6 * min(len(second.stem.plain), 5)
        uses = (self._uses(first) if first else -3.4) + 0.5 * self._uses(second.stem)
        cues = 2.6 * (start in affixes.OPENERS) + 3.4 * bool(second.ending) + 2 * self._is_verb
        return lengths + uses + cues + 1.3 * ((not self._is_listed) - self._commonness) - 14.5

    def _can_end_compound(self, head: Parse) -> bool:
        if head.stem.kind == "verb":
            is_light = head.stem.plain in affixes.LIGHT_VERBS and not head.ending
            return not is_light and head.ending in ({()} if self._is_verb else _VERB_HEADS)
        return not self._is_verb and head.stem.kind in _NOMINAL and head.ending in _NOUN_HEADS

    def _uses(self, stem: Stem) -> float:
        return min(log10(self._parser.counts[stem] + 1), 3.5)

    def _nouns(self, spelling: str) -> list[Stem]:
        stems = (stem for stem, rest in self._parser.bases(spelling) if not rest)
        return [s for s in stems if s.kind in _NOMINAL and spelling in (s.plain, s.bound)]


@lru_cache(maxsize=1 << 14)
def suffix_chains(
    letters: str, after_verb: bool, makes_verb: bool, most: int = _MOST_SUFFIXES
) -> list[tuple[Suffix, ...]]:
    if not letters:
        return [()] if after_verb == makes_verb else []
    return [
        (suffix, *rest)
        for suffix in affixes.SUFFIXES
        if most and suffix.after_verb == after_verb
        for size in lengths(suffix.name, letters)
        for rest in suffix_chains(letters[size:], suffix.makes_verb, makes_verb, most - 1)
    ]
