"""The words of a language, commonest first, and the look-alikes of each."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from osimlint.lexicon.clitics import Clitics
from osimlint.lexicon.search import Lookalikes, LookalikeSearch, Query
from osimlint.prose.words import fold

UNKNOWN = -1  # The id of a word that the lexicon lacks.
FUNCTION_WORDS = 120  # The commonest words carry no topic.
RAREST_COUNT = 0.01  # Stands for 0, where a log is taken.
# Two arrays, by the names that released models store them under.
LOOKALIKE_ERROR_TYPES, RELATIVES = "lookalike-slips", "kin"


class Forms(NamedTuple):
    """Look-alikes as they are spelled: each one's place in `Lexicon.forms`, if any, and count."""

    numbers: NDArray[np.integer]
    counts: NDArray[Any]


class Lexicon:
    """A word's id is its line in words.txt. Methods take words as `fold` leaves them.

    The commonest words make up the table: only they are ever suggested, and their look-alikes are
    stored. Any other word's are searched for when needed. A language with too many forms to list
    has a subclass, whose words are stems.
    """

    fold = staticmethod(fold)
    clitics: Clitics | None = None

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.words = (folder / "words.txt").read_text(encoding="utf-8").split()
        self.ids = dict(zip(self.words, range(len(self.words)), strict=True))
        self.counts = self._array("counts")
        if len(self.counts) != len(self.words):
            raise ValueError(f"words.txt has {len(self.words)} of {len(self.counts)} words")
        self.table_offsets = self._array("lookalike-offsets")
        self.table = Lookalikes(self._array("lookalike-ids"), self._array(LOOKALIKE_ERROR_TYPES))
        self.table_size = len(self.table_offsets) - 1
        self.forms = self.words[: self.table_size]
        self.form_counts = self.counts[: self.table_size]
        self._added: dict[str, Lookalikes] = {}
        self._searched = lru_cache(maxsize=4096)(self._search_for)

    @staticmethod
    def capitalise(word: str) -> str:
        return word.capitalize()

    def match_case(self, suggestion: str, written: str) -> str:
        return (
            self.capitalise(suggestion[0]) + suggestion[1:] if written[0].isupper() else suggestion
        )

    def in_place_of(self, written: str, meant: str, *, is_title: bool = False) -> str:
        """The replacement in the case of the text that it replaces."""
        parts = meant.split() if is_title else [meant]
        return " ".join(self.match_case(part, written) for part in parts)

    def spellings(self, suggestion: str) -> list[str]:
        """With the marks that `fold` leaves out. Two spellings are two different words."""
        return [suggestion]

    @staticmethod
    def without_diacritics(word: str) -> str:
        """As it is typed on a keyboard that lacks the language's own letters."""
        return word

    def diacritic_variant(self, word: str) -> str | None:
        """The commonest other word that is the same without diacritics."""
        return None

    def spelling_counts(self, words: Sequence[str], ids: NDArray[np.intp]) -> NDArray[Any]:
        """Two rows: each word's count, and that of its diacritic variant."""
        return np.stack([self.counts[ids] * (ids != UNKNOWN), np.zeros(len(ids))])

    def add_lookalikes(self, added: Mapping[str, Mapping[str, int]]) -> None:
        """Give words look-alikes, with their error types, that spelling and sound do not find."""
        self._added = {}
        for word, error_types in added.items():
            if others := [each for each in error_types if 0 <= self.id_of(each) < self.table_size]:
                self._added[word] = Lookalikes(
                    np.array([self.ids[each] for each in others]),
                    np.array([error_types[each] for each in others], np.uint8),
                )

    def id_of(self, word: str) -> int:
        return self.ids.get(word, UNKNOWN)

    def entry_of(self, word: str) -> str:
        """What `words` and the error model list it under."""
        return word

    def count_of(self, word: str) -> float:
        return int(self.counts[self.ids[word]]) if word in self.ids else 0

    def lookalikes(self, word: str) -> Lookalikes:
        return self.entry_lookalikes(word)

    def entry_lookalikes(self, word: str) -> Lookalikes:
        """Other entries of `words`, with no ending added."""
        word_id = self.ids.get(word, self.table_size)
        found = self.listed(word_id) if word_id < self.table_size else self._searched(word)
        if added := self._added.get(word):
            new = (added.ids[:, None] != found.ids).all(1)
            return Lookalikes(*(np.append(a, b[new]) for a, b in zip(found, added, strict=True)))
        return found

    def listed(self, word_id: int) -> Lookalikes:
        start, end = self.table_offsets[word_id : word_id + 2]
        return Lookalikes(self.table.ids[start:end], self.table.error_types[start:end])

    def lookalike_forms(self, word: str) -> Forms:
        ids = self.lookalikes(word).ids
        return Forms(ids, self.counts[ids])

    def spell(self, word: str, index: int, candidate: int) -> str:
        """Spell the look-alike that has the place `index` in the word's list, and that id."""
        return self.words[candidate]

    def index_of(self, word: str, meant: str) -> int | None:
        """The place of `meant` in the word's list of look-alikes."""
        places = np.flatnonzero(self.lookalikes(word).ids == self.id_of(meant))
        return int(places[0]) if len(places) else None

    def respell(self, word: str, other: int) -> str | None:
        """The word with id `other`, in the form that could stand in this word's place."""
        return self.words[other]

    def _search_for(self, word: str) -> Lookalikes:
        query = Query(word, (), ())
        if (word_id := self.ids.get(word)) is not None:
            pairs = self._array(RELATIVES)
            query = Query(word, self._sounds[word_id].split(), pairs[1, pairs[0] == word_id])
        return next(self._search.find([query]))

    @cached_property
    def _sounds(self) -> list[str]:
        return (self._folder / "sounds.txt").read_text(encoding="utf-8").split("\n")

    @cached_property
    def _search(self) -> LookalikeSearch:
        counts = self.counts[: self.table_size].copy()
        counts[self._array("never-suggested")] = 0
        table = slice(self.table_size)
        return LookalikeSearch(self.words[table], self._sounds[table], counts)

    def _array(self, name: str) -> NDArray[Any]:
        return np.asarray(np.load(self._folder / f"{name}.npy", mmap_mode="r"))
