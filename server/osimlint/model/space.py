"""The root space: a vector for each word, such that words on one topic have a high cosine."""

import json
from collections import ChainMap
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import count
from operator import eq
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from osimlint.errors import OsimlintError
from osimlint.languages.morphology import Analyser

WORDS_FILE = "words.txt"
# The words that the space knows and the lexicon does not, such as names. Their ids follow on.
EXTRA_WORDS_FILE = "space-words.txt"
# Vectors of derivational suffixes, for a language in which most derived words are not listed.
SUFFIXES_FILE = "space-suffixes.json"


class SpaceArrays(NamedTuple):
    """A row stands for a headword, and serves all its inflections and spellings."""

    rows: NDArray[np.uint32]
    """Each word id's row."""
    vectors: NDArray[np.int8]
    """Each row's direction. The length means nothing."""
    root_offsets: NDArray[np.uint32]
    """Where each row's roots start in `root_ids`."""
    root_ids: NDArray[np.uint32]


def array_files(folder: Path) -> list[Path]:
    return [folder / f"space-{field.replace('_', '-')}.npy" for field in SpaceArrays._fields]


def unit_rows(matrix: NDArray[Any]) -> NDArray[np.float32]:
    """Scale each row to length one. Zero rows stay zero."""
    rows = matrix.astype(np.float32)
    lengths = np.sqrt(np.einsum("...i,...i->...", rows, rows))
    rows /= np.maximum(lengths, np.float32(1e-12))[..., None]
    return rows


def suffix_keys(suffixes: Sequence[str]) -> list[str]:
    """The last two suffixes, which say more, and then the last one."""
    return ["+".join(suffixes[-2:]), *suffixes[-1:]]


def suffix_vector(
    suffixes: Sequence[str], vectors: Mapping[str, NDArray[np.float32]], first: int = 0
) -> NDArray[np.float32] | float:
    """The vector of the last suffix that has one, from position `first` on, or else zero."""
    keys = (key for end in range(len(suffixes), first, -1) for key in suffix_keys(suffixes[:end]))
    return next((vectors[key] for key in keys if key in vectors), 0)


class RootSpace:
    def __init__(
        self,
        folder: Path,
        arrays: SpaceArrays,
        analyser: Analyser,
        lexicon_ids: dict[str, int] | None,
    ) -> None:
        self._folder = folder
        self._arrays = arrays
        self._analyser = analyser
        self._lexicon_ids = lexicon_ids

    @classmethod
    def load(
        cls, model_folder: Path, analyser: Analyser, lexicon_ids: dict[str, int] | None = None
    ) -> RootSpace:
        """A lexicon that is loaded already can lend its ids, which take 15 MB."""
        try:
            # A plain view of a memory map is quicker to index than numpy's memmap class.
            arrays = [np.asarray(np.load(path, "r")) for path in array_files(model_folder)]
        except (OSError, ValueError, EOFError) as error:
            raise _unreadable(model_folder, error) from error
        return cls(model_folder, SpaceArrays(*arrays), analyser, lexicon_ids)

    def vectors_by_id(self, ids: NDArray[np.integer[Any]]) -> NDArray[np.float32]:
        """Return the unit vector for each line number of words.txt, in an array of any shape."""
        return unit_rows(self._arrays.vectors[self._arrays.rows[ids]])

    def vectors(self, words: Sequence[str]) -> NDArray[np.float32]:
        """Return a unit row for each word, or a zero row if none of its roots is known."""
        known = self._ids
        ids = np.fromiter((known.get(word, -1) for word in words), np.int64, len(words))
        vectors = self.vectors_by_id(ids)
        for at in np.flatnonzero(ids < 0).tolist():
            vectors[at] = self._composed(words[at])
        return vectors

    def roots(self, word: str) -> tuple[str, ...]:
        return self._analyser.analyse(word).roots

    def share_headword(self, id_a: int, id_b: int) -> bool:
        return bool(self._arrays.rows[id_a] == self._arrays.rows[id_b])

    def share_root(self, id_a: int, id_b: int) -> bool:
        return not set(self._root_ids(id_a)).isdisjoint(self._root_ids(id_b))

    def _root_ids(self, word_id: int) -> list[int]:
        row = int(self._arrays.rows[word_id])
        start, end = self._arrays.root_offsets[row : row + 2]
        return self._arrays.root_ids[start:end].tolist()  # type: ignore[no-any-return]

    def _composed(self, word: str) -> NDArray[np.float32]:
        word_id = self._ids.get(self._analyser.fold(word))
        if word_id is not None:
            return self.vectors_by_id(np.array(word_id))
        analysis = self._analyser.analyse(word)
        is_listed = analysis.headword in self._ids
        units = (analysis.headword,) if is_listed else analysis.roots
        ids = [self._ids[unit] for unit in units if unit in self._ids]
        vector = unit_rows(self.vectors_by_id(np.array(ids, np.int64)).sum(axis=0))
        if not (self._suffixes and vector.any()):
            return vector
        # A listed headword's own suffixes are in its row already.
        own = self._analyser.analyse(analysis.headword).suffixes if is_listed else ()
        first = sum(map(eq, own, analysis.suffixes, strict=False))
        return unit_rows(vector + suffix_vector(analysis.suffixes, self._suffixes, first))

    @cached_property
    def _suffixes(self) -> dict[str, NDArray[np.float32]]:
        file = self._folder / SUFFIXES_FILE
        try:
            saved = json.loads(file.read_bytes()) if file.exists() else {}
        except (OSError, ValueError) as error:
            raise _unreadable(self._folder, error) from error
        return {key: np.array(vector, np.float32) for key, vector in saved.items()}

    @cached_property
    def _ids(self) -> Mapping[str, int]:
        listed = self._lexicon_ids or self._read_ids(WORDS_FILE, 0)
        extra = self._read_ids(EXTRA_WORDS_FILE, len(listed))
        if len(listed) + len(extra) != len(self._arrays.rows):
            raise _unreadable(self._folder, ValueError("it has rows for other words"))
        return ChainMap(extra, listed)

    def _read_ids(self, name: str, first: int) -> dict[str, int]:
        try:
            words = (self._folder / name).read_text(encoding="utf-8").split()
        except (OSError, ValueError) as error:
            raise _unreadable(self._folder, error) from error
        return dict(zip(words, count(first)))


def _unreadable(folder: Path, error: Exception) -> OsimlintError:
    return OsimlintError(
        f"the root space in {folder} is missing, damaged or built for another word list "
        f"({error}); reinstall the model or run `osimlint train`"
    )
