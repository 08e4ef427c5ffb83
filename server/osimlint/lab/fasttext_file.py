"""Reads the .bin and .ftz models that fastText saves."""

import struct
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import fasttext
import numpy as np
from numpy.typing import NDArray

from osimlint.errors import OsimlintError

_MAGIC = struct.pack("<i", 793712314)
# Of the opening fields: the dimensions, the objective, and the counts of words and labels.
_HEADER = struct.Struct("<8x i 24x i 28x i i")
_SHAPE = struct.Struct("<qq")
_SUPERVISED = 3


def is_fasttext(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_MAGIC)) == _MAGIC


def read_fasttext(path: Path, words: Sequence[str]) -> NDArray[np.float32]:
    # Given a file that is cut short, fastText makes up the rest, or takes all the memory there is.
    if not _is_whole(path):
        raise OsimlintError(f"{path} is not a whole fastText model; fetch or save it again")
    try:
        model = fasttext.load_model(str(path))
    except ValueError as error:
        raise OsimlintError(f"fastText cannot read {path}: {error}") from error
    return np.array([mean_of_rows(model, word) for word in words])


def mean_of_rows(model: Any, word: str | bytes) -> NDArray[np.float32]:
    """A word's vector at its own length, which `get_word_vector` scales to one."""
    _, rows = model.get_subwords(word, on_unicode_error="ignore")
    nothing = np.zeros(model.get_dimension(), np.float32)
    return np.asarray(sum(map(model.get_input_vector, rows), nothing) / max(len(rows), 1))


def _is_whole(path: Path) -> bool:
    """A model ends with its output matrix, which opens with its shape."""
    with path.open("rb") as file:
        if len(header := file.read(_HEADER.size)) < _HEADER.size:
            return False
        dimensions, objective, words, labels = _HEADER.unpack(header)
        rows = labels if objective == _SUPERVISED else words
        start = path.stat().st_size - 4 * rows * dimensions - _SHAPE.size
        file.seek(max(start, 0))
        return file.read(_SHAPE.size) == _SHAPE.pack(rows, dimensions)
