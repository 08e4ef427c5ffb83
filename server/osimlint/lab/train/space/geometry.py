"""Weighs, centres and shortens the rows of a matrix."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from osimlint.model.space import unit_rows

Vectors = NDArray[np.float32]


def confidence(uses: NDArray[Any], half_confidence_uses: int | NDArray[Any]) -> Vectors:
    """A column of weights that rise from 0 towards 1 with each row's uses."""
    return np.asarray(uses / (uses + half_confidence_uses), np.float32)[:, None]


def centred(matrix: NDArray[Any], weights: Vectors) -> Vectors:
    """Remove what all rows have in common, which would make every pair look related."""
    rows = unit_rows(matrix)
    present = np.asarray(rows.any(axis=1))
    weights = weights * present[:, None]
    rows[present] -= (weights * rows).sum(axis=0) / max(float(weights.sum()), 1e-12)
    common = principal_axes(rows * np.sqrt(weights), 1)
    return unit_rows(rows - rows @ common @ common.T)


def principal_components(rows: Vectors, count: int) -> Vectors:
    return np.asarray(rows @ principal_axes(rows, count))


def principal_axes(rows: Vectors, count: int) -> Vectors:
    return np.asarray(np.linalg.eigh(rows.T @ rows).eigenvectors[:, ::-1][:, :count], np.float32)
