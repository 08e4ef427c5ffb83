"""Finds the labelled word pairs, and tells from a file's columns what its labels are."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from osimlint.errors import OsimlintError
from osimlint.lab.dataset.files import Pairs, read_pairs
from osimlint.lexicon.similarity import HIGH, LOW, editsim

Floats = NDArray[np.float64]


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

    @property
    def is_rated(self) -> bool:
        return "gold" in self.pairs.columns

    @property
    def is_clarity_set(self) -> bool:
        """Whether this is over_ft23 Q3, on which the Semantic Clarity Index is defined."""
        is_q3 = self.measure == "over_ft23" and (self.similarity < HIGH).all()
        return bool(is_q3 and self.unrelated.all())


def read_sets(paths: Sequence[Path], language: str) -> list[PairSet]:
    files = list(dict.fromkeys(file for path in paths for file in _files(path, language)))
    return list(map(_read_set, files, distinct_names(files), strict=False))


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


def _read_set(path: Path, name: str) -> PairSet:
    if not len(pairs := read_pairs(path)):
        raise OsimlintError(f"{path} holds no pairs")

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
    return PairSet(name, pairs, unrelated, relatedness, measure, similarity)
