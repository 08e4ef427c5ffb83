"""Finds the labelled word pairs, and tells from a file's columns what its labels are."""

import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import mode
from typing import Self

import numpy as np
from numpy.typing import NDArray

from osimlint.errors import OsimlintError
from osimlint.lab.dataset.files import Pairs, read_pairs
from osimlint.languages.identification import choose_languages
from osimlint.languages.profile import known_languages, profile_of
from osimlint.lexicon.similarity import HIGH, LOW, editsim

Floats = NDArray[np.float64]

# The language of a set is told from this many runs of its words. Fewer words show none.
_RUNS, _RUN_WORDS = 5, 40


@dataclass(frozen=True)
class PairSet:
    name: str
    pairs: Pairs
    unrelated: NDArray[np.bool_]
    relatedness: Floats | None
    """The true score, from people or from WordNet."""
    measure: str
    """The file's own measure of how alike the words look, or else editsim."""
    similarity: Floats
    size: int
    """The number of pairs in the file, before any are left out."""

    @property
    def is_rated(self) -> bool:
        return "gold" in self.pairs.columns

    @property
    def is_clarity_set(self) -> bool:
        """Whether this is over_ft23 Q3, on which the Semantic Clarity Index is defined."""
        is_q3 = self.measure == "over_ft23" and (self.similarity < HIGH).all()
        return bool(is_q3 and self.unrelated.all())

    def half(self, number: int) -> Self:
        """Half 1 or 2. It goes by the words, so a pair is in the same half of every set."""
        hashes = np.array([zlib.crc32(" ".join(sorted(pair)).encode()) for pair in self.pairs])
        rows = np.flatnonzero(hashes % 2 == number - 1)
        if not len(rows):
            raise OsimlintError(f"{self.name} has no pairs in half {number}")
        return self._select(rows)

    def sample(self, size: int, seed: int) -> Self:
        """A larger sample holds every pair of a smaller one with the same seed."""
        order = np.random.default_rng(seed).permutation(len(self.pairs))
        return self._select(np.sort(order[:size]))

    def _select(self, rows: NDArray[np.intp]) -> Self:
        return replace(
            self,
            pairs=self.pairs.select(rows),
            unrelated=self.unrelated[rows],
            relatedness=None if self.relatedness is None else self.relatedness[rows],
            similarity=self.similarity[rows],
        )


def read_sets(paths: Sequence[Path], language: str) -> list[PairSet]:
    files = list(dict.fromkeys(file for path in paths for file in _files(path, language)))
    named = zip(files, distinct_names(files), strict=True)
    return [_read_set(file, name, language) for file, name in named]


def distinct_names(paths: Sequence[Path]) -> list[str]:
    """Name each path by its last part, unless another has the same."""
    names = [re.sub(r"\.csv(\.xz)?$", "", path.name or str(path)) for path in paths]
    return [n if names.count(n) == 1 else str(path) for n, path in zip(names, paths, strict=True)]


def unit_column(path: Path, pairs: Pairs, name: str, *, gaps: bool = False) -> Floats:
    """Return a column, having checked that it runs from 0 to 1."""
    values: Floats = pairs.columns[name]
    if (odd := ~((values >= 0) & (values <= 1) | gaps & np.isnan(values))).any():
        first, second = next(iter(pairs.select(odd)))
        found = "missing" if np.isnan(value := values[odd][0]) else f"{value:g}"
        raise OsimlintError(
            f"{path}: {name} must be from 0 to 1, but for {first} and {second} it is {found}"
        )
    return values


def _files(path: Path, language: str) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    ending = f"-{language.upper()}.csv"
    published = re.compile(rf".*(WordSims|OSimUnr|OSimBinary).*{re.escape(ending)}(\.xz)?")
    if not (found := [file for file in sorted(path.iterdir()) if published.fullmatch(file.name)]):
        raise OsimlintError(
            f"{path} holds no WordSims, OSimUnr or OSimBinary file that ends in {ending}; "
            "name the files themselves, or give --language"
        )
    yield from found


def _language_of(path: Path, words: Sequence[str]) -> str | None:
    """The one in a published file's name, or else the one that the words are spelt like."""
    if (ending := re.search(r"-([A-Z]+)\.csv(\.xz)?$", path.name)) and (
        ending[1].lower() in known_languages()
    ):
        return ending[1].lower()
    if len(words) < _RUN_WORDS:
        return None
    starts = np.linspace(0, len(words) - _RUN_WORDS, _RUNS, dtype=int)
    runs = [" ".join(words[start : start + _RUN_WORDS]) for start in starts]
    return found if (found := mode(choose_languages(runs))) in known_languages() else None


def _read_set(path: Path, name: str, language: str) -> PairSet:
    if not len(pairs := read_pairs(path)):
        raise OsimlintError(f"{path} holds no pairs")
    if (found := _language_of(path, pairs.words)) and found != language:
        raise OsimlintError(
            f"{path} holds {profile_of(found).name} words, but the language is "
            f"{profile_of(language).name}; give --language {found}"
        )

    def column(pattern: str) -> Floats | None:
        found = next((each for each in pairs.columns if re.fullmatch(pattern, each)), None)
        return None if found is None else unit_column(path, pairs, found)

    if (relatedness := column("gold")) is not None:
        unrelated = relatedness < LOW
    elif (related := column("isrelated")) is not None:
        unrelated = related == 0
    elif (relatedness := column("wn_.+")) is not None:
        unrelated = relatedness <= LOW  # OSimUnr keeps the pairs that score exactly this.
    else:
        raise OsimlintError(f"{path} has no labels; it needs a column gold, isrelated or wn_*")
    measure = "over_ft23" if "over_ft23" in pairs.columns else "editsim"
    if (similarity := column(measure)) is None:
        similarity = np.array([editsim(*pair) for pair in pairs])
    return PairSet(name, pairs, unrelated, relatedness, measure, similarity, len(pairs))
