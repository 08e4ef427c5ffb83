"""A space that `osimlint train space` makes, in which a word is the mean of its units."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from osimlint.errors import OsimlintError
from osimlint.lab.words.segmentation import segmenter
from osimlint.languages.morphology import morphology_of
from osimlint.model.packs import pack_folder

FILE = "space.json"
_NAMES_FILE = "names.json"
_VECTORS_FILE = "vectors.npy"


@dataclass(frozen=True)
class Recipe:
    scheme: str | None
    """How words are cut into units. Without one, a word has only its own vector."""
    language: str
    model: str | None
    """The folder whose analyser cuts the words, if not the language's installed model."""
    morpholex: str | None
    wordnet: str
    objective: str
    dimensions: int
    window: int
    learning_rate: float
    epochs: int
    min_count: int
    seed: int

    def segmenter(self) -> Callable[[str], list[str]]:
        if self.scheme is None:
            return lambda word: []
        return segmenter(
            self.scheme,
            Path(self.model) if self.model else pack_folder(self.language),
            Path(self.morpholex) if self.morpholex else None,
            language=self.language,
            wordnet=Path(self.wordnet),
        )


@dataclass
class UnitSpace:
    recipe: Recipe
    words: list[str]
    """The corpus's words, commonest first."""
    unit_uses: Mapping[str, int]
    matrix: NDArray[np.float32]
    """A row for each word, with its units already in it, then a row for each unit."""

    @classmethod
    def load(cls, folder: Path) -> UnitSpace:
        try:
            recipe = Recipe(**json.loads((folder / FILE).read_bytes()))
            names = json.loads((folder / _NAMES_FILE).read_bytes())
            matrix = np.asarray(np.load(folder / _VECTORS_FILE, "r"))
            if len(matrix) != len(names["words"]) + len(names["units"]):
                raise ValueError("its files do not belong together")
        except (OSError, ValueError, EOFError, KeyError, TypeError) as error:
            raise OsimlintError(
                f"the space in {folder} is damaged ({error}); run `osimlint train space` again"
            ) from error
        return cls(recipe, names["words"], names["units"], matrix)

    def save(self, folder: Path) -> None:
        np.save(folder / _VECTORS_FILE, self.matrix)
        names = {"words": self.words, "units": self.unit_uses}
        (folder / _NAMES_FILE).write_text(json.dumps(names), encoding="utf-8")
        # Last, as it marks the folder as a finished space.
        (folder / FILE).write_text(json.dumps(asdict(self.recipe), indent=2), encoding="utf-8")

    def vectors(self, words: Sequence[str]) -> NDArray[np.float32]:
        """Return a row for each word, which is zero if neither it nor any unit of it is known."""
        segment, fold = self.recipe.segmenter(), morphology_of(self.recipe.language).fold
        rows = {word: row for row, word in enumerate(self.words)}
        vectors = np.zeros((len(words), self.matrix.shape[1]), np.float32)
        for at, word in enumerate(map(fold, words)):
            if word in rows:
                vectors[at] = self.matrix[rows[word]]
            elif known := [unit for unit in segment(word) if unit in self.unit_uses]:
                vectors[at] = self.unit_vectors(known).mean(axis=0)
        return vectors

    def unit_vectors(self, units: Sequence[str]) -> NDArray[np.float32]:
        return self.matrix[[self._unit_rows[unit] for unit in units]]

    @cached_property
    def _unit_rows(self) -> dict[str, int]:
        return {unit: row for row, unit in enumerate(self.unit_uses, start=len(self.words))}
