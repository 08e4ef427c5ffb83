"""Searches for every word's look-alikes, and writes the tables that all lexicons have."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from tqdm import tqdm

from osimlint.lexicon.search import Lookalikes, LookalikeSearch, Query
from osimlint.lexicon.words import LOOKALIKE_ERROR_TYPES

_SEARCHED_TOGETHER = 1000


def search_all(
    search: LookalikeSearch, queries: Sequence[Query], threads: int
) -> Iterator[Lookalikes]:
    starts = range(0, len(queries), _SEARCHED_TOGETHER)
    for start in tqdm(starts, desc="look-alikes", unit="k words"):
        yield from search.find(queries[start : start + _SEARCHED_TOGETHER], threads)


def write_lexicon(
    out: Path,
    words: Sequence[str],
    counts: ArrayLike,
    never_suggested: Sequence[int],
    table: Sequence[Lookalikes],
) -> None:
    arrays = {
        "counts": np.array(counts, np.uint32),
        "never-suggested": np.array(never_suggested, np.uint16),
        "lookalike-offsets": np.cumsum([0, *(len(each.ids) for each in table)], dtype=np.uint32),
        "lookalike-ids": np.concatenate([each.ids for each in table]).astype(np.uint16),
        LOOKALIKE_ERROR_TYPES: np.concatenate([each.error_types for each in table]),
    }
    for name, array in arrays.items():
        np.save(out / f"{name}.npy", np.asarray(array))
    write_lines(out / "words.txt", words)


def write_lines(file: Path, lines: Sequence[str]) -> None:
    file.write_bytes("".join(f"{line}\n" for line in lines).encode())
