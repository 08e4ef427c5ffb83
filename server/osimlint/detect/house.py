"""House usage: how far a team's own documents vouch for a word, or for two words in a row."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from osimlint.detect.evidence import FUNCTION_WORDS
from osimlint.lexicon.words import UNKNOWN

Ids = NDArray[np.integer]
FILE = "house.npy"
# Sorted by key, which is a word's id or a `pair` of them. The support is in log odds.
ENTRY = np.dtype([("key", "<i8"), ("support", "<f4")])


class House:
    """Only a model from `osimlint train adapt` has any."""

    def __init__(self, folder: Path) -> None:
        entries = np.load(folder / FILE) if (folder / FILE).exists() else np.zeros(0, ENTRY)
        self._keys = np.append(entries["key"], np.iinfo(np.int64).max)
        self._support = np.append(entries["support"], np.float32(0))

    def support(self, before: Ids, words: Ids, after: Ids) -> NDArray[np.float32]:
        keys = np.stack([words, pair(before, words), pair(words, after)])
        at = np.searchsorted(self._keys, keys)
        return np.asarray((self._support[at] * (self._keys[at] == keys)).sum(0))


def pair(first: Ids, second: Ids) -> NDArray[np.int64]:
    """One number, above any id, for two content words or for one and a function word."""
    telling = (np.minimum(first, second) != UNKNOWN) & (np.maximum(first, second) >= FUNCTION_WORDS)
    return np.where(telling, (first.astype(np.int64) + 1) << 32 | second, UNKNOWN)
