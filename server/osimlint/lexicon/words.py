"""The words of a language, commonest first, and the look-alikes of each."""

from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from osimlint.lexicon.search import Lookalikes, LookalikeSearch, Query


class Lexicon:
    """A word's id is its line in words.txt.

    The commonest words make up the table: only they are ever suggested, and their look-alikes are
    stored. Any other word's are searched for when needed.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.words = (folder / "words.txt").read_text(encoding="utf-8").split()
        self.ids = dict(zip(self.words, range(len(self.words)), strict=True))
        self.counts = self._array("counts")
        self.table_offsets = self._array("lookalike-offsets")
        self.table = Lookalikes(self._array("lookalike-ids"), self._array("lookalike-slips"))
        self.table_size = len(self.table_offsets) - 1
        self._searched = lru_cache(maxsize=4096)(self._search_for)

    def lookalikes(self, word: str) -> Lookalikes:
        word_id = self.ids.get(word, self.table_size)
        if word_id >= self.table_size:
            return self._searched(word)
        start, end = self.table_offsets[word_id : word_id + 2]
        return Lookalikes(self.table.ids[start:end], self.table.slips[start:end])

    def _search_for(self, word: str) -> Lookalikes:
        query = Query(word, (), ())
        if (word_id := self.ids.get(word)) is not None:
            pairs = self._array("kin")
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

    def _array(self, name: str) -> NDArray[np.uint8]:
        return np.asarray(np.load(self._folder / f"{name}.npy", mmap_mode="r"))
