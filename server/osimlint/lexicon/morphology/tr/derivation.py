"""Takes a stem apart, down to its most atomic roots."""

import re
from collections.abc import Iterator
from functools import lru_cache
from math import log10
from typing import NamedTuple

from osimlint.lexicon.morphology.tr import affixes
from osimlint.lexicon.morphology.tr.affixes import Suffix
from osimlint.lexicon.morphology.tr.grammar import lengths
from osimlint.lexicon.morphology.tr.inflection import Stem, inflect, spell_out
from osimlint.lexicon.morphology.tr.letters import VOWELS
from osimlint.lexicon.morphology.tr.parser import Parser

_MOST_SUFFIXES = 3  # Between one listed stem and the next.
_SHORTEST_LOAN = 4
_REDOUBLED = re.compile(f"([^{VOWELS}]?[{VOWELS}])[pmrs](?=\\1...)")  # kıpkırmızı
# What the second half of a compound may end in: buzdolab-ı, kitapsev-er.
_NOUN_HEADS = {(), ("sH",), ("lAr", "sH"), ("lH",)}
_VERB_HEADS = {("Hr",), ("yAn",), ("mAz",), ("DH",)}

P = dict(
    len=1.0,
    rare=0.5,
    lo=-1.5,
    hi=1.0,
    doubt=1.0,
    bias=-0.5,
    chain=1.0,
    cb=-6.5,
    cf=0.5,
    cw=0.7,
    cap=5,
    lb=-3.5,
    head=1.5,
    cl=1.0,
    verb=0.0,
)


class Parts(NamedTuple):
    prefixes: tuple[str, ...] = ()
    roots: tuple[str, ...] = ()
    suffixes: tuple[str, ...] = ()

    def then(self, other: "Parts") -> "Parts":
        return Parts(*(ours + theirs for ours, theirs in zip(self, other, strict=True)))


_Splits = Iterator[tuple[float, Parts]]


class Deriver:
    """Each way to split a word has a score, and one under zero is taken for chance.

    Chance matches are those on a short base, on a base far rarer than the word, or by an affix
    that is seldom what it seems.
    """

    def __init__(self, parser: Parser) -> None:
        self._parser = parser
        self.parts = lru_cache(maxsize=1 << 16)(self._parts)

    def split(self, word: str, is_verb: bool, count: float = 0) -> Parts | None:
        """Split the plain shape of a stem, which need not be listed."""
        splits = [*self._suffixed(word, is_verb, count), *self._compounded(word, is_verb, count)]
        if not is_verb:
            splits += [*self._borrowed(word, count), *self._prefixed(word, count)]
        score, parts = max(splits, default=(-1, None), key=lambda split: split[0])
        return parts if score >= 0 else None

    def _parts(self, stem: Stem) -> Parts:
        is_verb = stem.kind == "verb"
        word = stem.plain if is_verb else stem.headword
        if word in affixes.ATOMS and not is_verb:
            return Parts(roots=(word,))
        count = 0 if stem.kind == "compound" else self._parser.counts[stem]
        return self.split(word, is_verb, count) or Parts(roots=(word,))

    def _suffixed(self, word: str, is_verb: bool, count: float) -> _Splits:
        for base, rest in self._parser.bases(word):
            if len(base.plain) >= len(word) or base.kind not in ("noun", "verb", "predicate"):
                continue
            for chain in _chains(rest, base.kind == "verb", is_verb, _MOST_SUFFIXES):
                ending = tuple(suffix.name for suffix in chain)
                if inflect(base, ending) == word:
                    doubt = P["doubt"] * sum(each.doubt for each in chain) + P["chain"] * (
                        len(chain) - 1
                    )
                    score = (
                        P["len"] * len(base.plain)
                        + self._support(base, count)
                        - doubt
                        + P["bias"]
                        + P["verb"] * (base.kind == "verb")
                    )
                    yield score, self.parts(base).then(Parts(suffixes=spell_out(base, ending)))

    def _borrowed(self, word: str, count: float) -> _Splits:
        for suffix in affixes.LOAN_SUFFIXES:
            if word.endswith(suffix) and len(start := word.removesuffix(suffix)) >= 3:
                for spelling in (start, *(start + vowel for vowel in "aeio")):
                    for base in self._nouns(spelling):
                        if len(base.plain) < len(word) or (
                            base.plain != word and len(suffix) == 1 and spelling[-1] == "e"
                        ):
                            score = (
                                min(len(suffix), 3)
                                + min(len(start), 5)
                                + self._support(base, count)
                                + P["lb"]
                                - 2
                            )
                            yield score, self.parts(base).then(Parts(suffixes=(suffix,)))
        for end in affixes.BOUND_ROOTS:
            if word.endswith(end) and len(start := word.removesuffix(end)) >= _SHORTEST_LOAN:
                yield 0, Parts(roots=(start,), suffixes=(end,))

    def _prefixed(self, word: str, count: float) -> _Splits:
        redoubled = _REDOUBLED.match(word)
        for prefix in (*affixes.PREFIXES, *([redoubled[0]] if redoubled else [])):
            if word.startswith(prefix) and len(rest := word[len(prefix) :]) >= _SHORTEST_LOAN:
                for base in self._nouns(rest):
                    score = len(prefix) + self._support(base, count) - 2.5
                    yield score, Parts(prefixes=(prefix,)).then(self.parts(base))
        for root in affixes.FIRST_ROOTS:
            if word.startswith(root) and len(rest := word[len(root) :]) >= _SHORTEST_LOAN:
                others = [self.parts(base) for base in self._nouns(rest)] or [Parts(roots=(rest,))]
                yield 0.5, Parts(roots=(root,)).then(others[0])

    def _compounded(self, word: str, is_verb: bool, count: float) -> _Splits:
        for first, letters in self._parser.bases(word):
            start = word[: len(word) - len(letters)]
            rest = word[len(start) :]
            if first.kind != "noun" or len(rest) < 2 or len(start) < 2:
                continue
            if is_verb and rest in affixes.LIGHT_VERBS and start in (first.plain, first.bound):
                yield len(start) - 2.5, self.parts(first).then(Parts(roots=(rest,)))
            for second in self._parser.parses(rest) if start == first.plain else ():
                heads = (
                    {()} if is_verb else _VERB_HEADS if second.stem.kind == "verb" else _NOUN_HEADS
                )
                if second.ending in heads and second.stem.kind in (
                    "verb",
                    "verb" if is_verb else "noun",
                ):
                    weaker = min(self._parser.counts[first], self._parser.counts[second.stem])
                    score = P["cl"] * (
                        min(len(start), P["cap"]) + min(len(second.stem.plain), P["cap"])
                    )
                    score += (
                        P["cf"] * log10(weaker)
                        - P["cw"] * log10(count + 1)
                        + P["cb"]
                        + P["head"] * bool(second.ending)
                    )
                    ending = Parts(suffixes=spell_out(second.stem, second.ending))
                    yield score, self.parts(first).then(self.parts(second.stem)).then(ending)

    def _support(self, base: Stem, count: float) -> float:
        """Positive if the base is commoner than the word, as a true base mostly is."""
        lead = log10((self._parser.counts[base] + 1) / (count + 1))
        return min(max(P["rare"] * lead, P["lo"]), P["hi"])

    def _nouns(self, spelling: str) -> list[Stem]:
        stems = (stem for stem, rest in self._parser.bases(spelling) if not rest)
        return [s for s in stems if s.kind == "noun" and spelling in (s.plain, s.bound)]


@lru_cache(maxsize=1 << 14)
def _chains(
    letters: str, after_verb: bool, makes_verb: bool, most: int
) -> list[tuple[Suffix, ...]]:
    if not letters:
        return [()] if after_verb == makes_verb else []
    return [
        (suffix, *rest)
        for suffix in affixes.SUFFIXES
        if most and suffix.after_verb == after_verb
        for size in lengths(suffix.name, letters)
        for rest in _chains(letters[size:], suffix.makes_verb, makes_verb, most - 1)
    ]
