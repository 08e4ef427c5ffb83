"""Keeps the language model's answers in the work folder, so that a calibration can resume."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from osimlint.model.language_model import LanguageModel


class RememberedLikelihoods:
    def __init__(self, language_model: LanguageModel, file: Path) -> None:
        self._language_model = language_model
        self._file = file.open("a+", encoding="utf-8")
        self._file.seek(0)
        # A killed run may have left half a line.
        rows = (json.loads(line) for line in self._file if line.endswith("]]]\n"))
        self._known: dict[tuple[str, ...], list[list[float]]] = {
            tuple(key): value for key, value in rows
        }
        self._file.write("\n")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def log_likelihoods(
        self, before: str, alternatives: Sequence[str], after: str
    ) -> NDArray[np.float64]:
        if (key := (before, after, *alternatives)) not in self._known:
            found = self._language_model.log_likelihoods(before, alternatives, after)
            self._known[key] = found.tolist()
            self._file.write(json.dumps([key, self._known[key]]) + "\n")
        return np.array(self._known[key])
