"""The English stack of Ercan and Yıldız (2025): Morphy, then MorphoLex, then shallow affixation."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache

from osimlint.lexicon.morphology.analysis import Analysis, bare_root, join
from osimlint.lexicon.morphology.en.analyser import fold
from osimlint.lexicon.morphology.en.morphy import Morphy
from osimlint.lexicon.morphology.en.steps import halves

_SHORTEST_BASE = 4
_LONGEST_WORD = 40


class Stack:
    def __init__(self, morpholex: Mapping[str, Analysis], morphy: Morphy) -> None:
        self._listed = morpholex
        self._morphy = morphy
        self._roots = {root for each in morpholex.values() for root in each.roots}
        self._prefixes = {prefix for each in morpholex.values() for prefix in each.prefixes}
        self._suffixes = {suffix for each in morpholex.values() for suffix in each.suffixes}
        self._pool = morphy.lemmas | morpholex.keys() | self._roots
        self._analysed = cache(self._analyse)

    def fold(self, word: str) -> str:
        return fold(word)

    def analyse(self, word: str) -> Analysis:
        return self._analysed(fold(word))

    def _analyse(self, word: str) -> Analysis:
        listed, is_lemma = self._listed.get(word), word in self._morphy.lemmas
        for lemma, suffix in self._morphy.uninflect(word):
            base = self._listed.get(lemma)
            # MorphoLex leaves inflections out, so it gives a regular form its lemma's entry.
            repeats_lemma = listed and base and listed.units == base.units
            if repeats_lemma or not (is_lemma or (listed and word not in self._morphy.irregular)):
                return join(lemma, (), [base or self._derived(lemma)], (suffix,))
        return self._derived(word)

    def _derived(self, word: str) -> Analysis:
        if listed := self._listed.get(word):
            return listed
        guessable = word not in self._roots and len(word) <= _LONGEST_WORD
        trials = sorted(self._trials(word)) if guessable else []
        if not trials:
            return bare_root(word, known=word in self._pool)
        *_, prefixes, bases, suffixes = trials[0]
        return replace(join(word, prefixes, [*map(self._derived, bases)], suffixes), known=True)

    def _trials(self, word: str) -> Iterator[tuple]:
        for first, last in halves(word, shortest=1):
            if last in self._suffixes and self._is_base(first):
                yield first not in self._listed, -len(first), (), (first,), (last,)
            if first in self._prefixes and self._is_base(last):
                yield last not in self._listed, -len(last), (first,), (last,), ()
            if first in self._roots and self._is_base(first) and self._is_base(last):
                yield last not in self._listed, -len(word), (), (first, last), ()

    def _is_base(self, part: str) -> bool:
        return len(part) >= _SHORTEST_BASE and part in self._pool
