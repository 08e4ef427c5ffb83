"""Finds the senses that KeNet lists for each word of a sentence, alone or in a phrase."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from osimlint.lab.kenet import Synset
from osimlint.lab.studies.senses.tagged import Token
from osimlint.languages.tr.morphology import fold

_INFINITIVES = ("mak", "mek")
# A stem's last consonant is voiced before a vowel: kitap, kitabı.
_DEVOICED = str.maketrans("bcdğg", "pçtkk")
_ANY_NAME = "(özel isim)"


class Match(NamedTuple):
    """How a synset's literal matches the sentence."""

    words: int
    stem_length: int
    """The letters of the word that the literal accounts for."""
    number: int
    """Of the sense among the literal's."""
    literal: str


class Inventory:
    def __init__(self, synsets: Mapping[str, Synset]) -> None:
        self.synsets = synsets
        self._senses: defaultdict[tuple[str, ...], list[tuple[str, int, str]]] = defaultdict(list)
        for key, synset in synsets.items():
            for name, number in synset.literals:
                self._senses[tuple(fold(name).split())].append((key, number, name))
        self._openings = {words[:n] for words in self._senses for n in range(1, len(words) + 1)}
        # In brackets, KeNet has one synset for all names, and others for kinds of number.
        names = ((each.literals[0].name, key) for key, each in synsets.items())
        self._classes = {name: key for name, key in names if name.startswith("(")}

    def classes(self, token: Token, *, is_listed: bool) -> list[str]:
        """Return the synsets for names and numbers that the word may belong to."""
        if token.word[:1].isdigit() or token.word.startswith("%"):
            return list(self._classes.values())
        may_be_name = token.is_name or token.word[:1].isupper() or not is_listed
        return [key for name, key in self._classes.items() if may_be_name and name == _ANY_NAME]

    def matches(self, sentence: Sequence[Token]) -> list[dict[str, Match]]:
        """Return, for each word, its synsets' ids with the longest match of each."""
        lemmas = [_lemmas(token.word, token.root, _is_verbal(token)) for token in sentence]
        found: list[dict[str, Match]] = [{} for _ in sentence]
        for start in range(len(sentence)):
            for words in self._literals(lemmas[start:], ()):
                for key, number, name in self._senses.get(words, ()):
                    for at, word in enumerate(words, start):
                        match = Match(len(words), lemmas[at][word], number, name)
                        found[at][key] = max(match, found[at].get(key, match))
        return found

    def _literals(
        self, lemmas: Sequence[Mapping[str, int]], before: tuple[str, ...]
    ) -> Iterator[tuple[str, ...]]:
        for lemma in lemmas[0] if lemmas else ():
            if (words := (*before, lemma)) in self._openings:
                yield words
                yield from self._literals(lemmas[1:], words)


def _is_verbal(token: Token) -> bool:
    return any(group[0] == "VERB" and "ZERO" not in group for group in token.groups)


@cache
def _lemmas(word: str, root: str, is_verbal: bool) -> dict[str, int]:
    """The root and every longer start of the word, since a derived word may have its own entry."""
    word, root = fold(word), fold(root)
    lemmas: dict[str, int] = {}
    for stem in (root, *(word[:end] for end in range(len(root), len(word) + 1))):
        spellings = [stem, stem[:-1] + stem[-1:].translate(_DEVOICED)]
        spellings += [stem + ending for ending in _INFINITIVES if is_verbal]
        for spelling in spellings:
            lemmas.setdefault(spelling, len(stem))
    return lemmas
