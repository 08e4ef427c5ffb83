"""What the filters know about one word. Two words are suspect where their clues meet."""

import math
import re
from collections.abc import Iterable
from functools import cache, partial
from typing import NamedTuple

from osimlint.lab.dataset.filter_lists import FilterLists
from osimlint.lab.dataset.wordnets import Sense, Wordnet
from osimlint.languages.morphology import Analyser

_LETTERS = re.compile(r"[^\W\d_]+")


class Clues(NamedTuple):
    """A filter drops a pair if something that one word has is something that the other seeks."""

    has: set[str]
    seeks: set[str]


class ClueFinder:
    """Each public method serves the filter of its name."""

    def __init__(
        self, wordnet: Wordnet, word_classes: str, analyser: Analyser, lists: FilterLists
    ) -> None:
        self._analyser = analyser
        self._lists = lists
        self._senses = cache(lambda word: wordnet.senses(word, word_classes))
        self._derived_forms = partial(wordnet.derived_forms, word_classes=word_classes)
        self._paths = cache(lambda sense: sense.hypernym_paths())
        self._roots = cache(lambda token: analyser.analyse(token).roots)
        self._partners: dict[str, set[str]] = {}
        for one, other in lists.type_pairs:
            self._partners.setdefault(one, set()).add(other)
            self._partners.setdefault(other, set()).add(one)

    def shared_root(self, word: str) -> Clues:
        roots = self._analyser.detect_roots(word)
        return Clues(roots, roots)

    def derivation(self, word: str) -> Clues:
        fold = self._analyser.fold
        return Clues({fold(word)}, set(map(fold, self._derived_forms(word))))

    def type_hierarchy(self, word: str) -> Clues:
        types = {
            self._analyser.fold(sense.lemma_names()[0])
            for path in self._paths_of(word)
            for sense in path[math.ceil(len(path) * (1 - self._lists.type_share)) : -1]
            if sense.min_depth() >= self._lists.abstract_levels
        }
        return Clues(types, self._synonyms(word) | self._definitions(word))

    def word_match(self, word: str) -> Clues:
        return Clues(self._synonyms(word), self._definitions(word))

    def type_blacklist(self, word: str) -> Clues:
        types = self._types(word) & self._lists.types
        return Clues(types, set(self._lists.types if types else ()))

    def type_pair(self, word: str) -> Clues:
        types = self._types(word) & self._partners.keys()
        return Clues(types, {partner for each in types for partner in self._partners[each]})

    def affix(self, word: str) -> Clues:
        affixes = {
            affix
            for affix in self._lists.affixes
            if (word.startswith if affix[0] == "-" else word.endswith)(affix[1:])
        }
        return Clues(affixes, affixes)

    def _paths_of(self, word: str) -> list[list[Sense]]:
        return [path for sense in self._senses(word) for path in self._paths(sense)]

    def _types(self, word: str) -> set[str]:
        return {sense.name() for path in self._paths_of(word) for sense in path}

    def _synonyms(self, word: str) -> set[str]:
        return self._tokens(name for sense in self._senses(word) for name in sense.lemma_names())

    def _definitions(self, word: str) -> set[str]:
        return self._tokens(sense.definition() for sense in self._senses(word))

    def _tokens(self, texts: Iterable[str]) -> set[str]:
        words = set(_LETTERS.findall(self._analyser.fold(" ".join(texts))))
        tokens = words.union(*map(self._roots, words))
        return {token for token in tokens if len(token) >= self._lists.shortest_token}
