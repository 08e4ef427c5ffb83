"""What WordNet says about a word, and about whether one word's meaning rests on another's."""

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Any

from nltk.corpus.reader.wordnet import WordNetCorpusReader

from osimlint.languages.en.morphology.morphy import read_irregular_forms
from osimlint.languages.en.morphology.steps import inflections

_LETTERS = re.compile("[a-z]+")
# A shower is also one who shows, but only in its fifth sense.
_MAIN_SENSES = 3
# Words that definitions use whatever they define.
_EMPTY_WORDS = frozenset(
    """the and for that with from who which something someone used being having not one any
    especially usually act state quality make made person into are its their has have other
    more than small large various relating characterized can cause become get give take put
    """.split()  # noqa: SIM905
)


class Kinship(IntEnum):
    NONE = 0
    ECHOED = 1  # The two definitions have words in common.
    MENTIONED = 2  # One word occurs in the other's definition, synonyms or hypernyms.
    LINKED = 3  # WordNet links them as derivatives or opposites.


@dataclass(frozen=True, slots=True)
class Senses:
    classes: str
    """The word classes in which it is a common word rather than a name."""
    synsets: frozenset[str]
    derivatives: frozenset[str]
    opposites: frozenset[str]
    described_by: frozenset[str]


class SenseIndex:
    def __init__(self, wordnet: WordNetCorpusReader) -> None:
        self._wordnet = wordnet
        self.of = cache(self._read)
        self._descriptions = cache(self._describe)
        self.irregular = read_irregular_forms(Path(str(wordnet.root)))

    def kinship(self, word: str, base: str) -> Kinship:
        ours, theirs = self.of(word), self.of(base)
        if base in ours.derivatives or base in ours.opposites:
            return Kinship.LINKED
        if base in ours.described_by or word in theirs.described_by:
            return Kinship.MENTIONED
        relatives = {other for other in theirs.derivatives if other[:3] == base[:3]} - {word}
        if relatives & (ours.described_by | ours.derivatives):
            return Kinship.MENTIONED
        shared = (ours.described_by & theirs.described_by) - {word, base}
        return Kinship.ECHOED if len({other[:4] for other in shared}) >= 2 else Kinship.NONE

    def _read(self, word: str) -> Senses:
        by_class = {pos: self._wordnet.lemmas(word, pos) for pos in "nvar"}
        common = {
            pos: kept
            for pos, lemmas in by_class.items()
            if (kept := [lemma for lemma in lemmas if lemma.name().islower()])
        }
        ranked = (common or by_class).values()
        main = [lemma for lemmas in ranked for lemma in lemmas[:_MAIN_SENSES]]
        return Senses(
            classes="".join(common),
            synsets=frozenset(lemma.synset().name() for lemmas in ranked for lemma in lemmas),
            derivatives=frozenset(
                other.name().lower()
                for lemma in main
                for other in lemma.derivationally_related_forms() + lemma.pertainyms()
            ),
            opposites=frozenset(other.name() for lemma in main for other in lemma.antonyms()),
            described_by=frozenset().union(*(self._descriptions(lemma.synset()) for lemma in main)),
        )

    def _describe(self, synset: Any) -> frozenset[str]:
        related = [synset, *synset.hypernyms(), *synset.similar_tos()]
        text = " ".join([synset.definition(), *(n for s in related for n in s.lemma_names())])
        words = {word for word in _LETTERS.findall(text.lower()) if len(word) > 2} - _EMPTY_WORDS
        return frozenset(form for word in words for form in _with_uninflected(word))


@cache
def _with_uninflected(word: str) -> tuple[str, ...]:
    bases = (base for base, suffix in inflections.strip(word) if suffix.attaches_to != "a")
    return word, *(base for base in bases if len(base) > 2)
