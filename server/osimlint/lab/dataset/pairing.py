"""Stage 2: every pair of words that look alike."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist
from scipy.sparse import csr_array
from tqdm import tqdm

from osimlint.errors import OsimlintError
from osimlint.lab.dataset.files import Pairs
from osimlint.lexicon.similarity import LONGEST_WORD, ft23

MOST_PAIRS = 20_000_000  # Four times what English yields by default, which takes 1.3 GB.
_BLOCK = 512
# The published over_ft23 scores have single precision, in which 0.7 falls short of 0.7.
_ROUNDING = 1e-6

_Bytes = NDArray[np.uint8]
_Found = tuple[NDArray[np.intp], NDArray[np.intp], NDArray[Any]]
_Compare = Callable[[int, int], _Found]
"""Compares the words of a block with all up to its end: earlier word, later word and score."""


def pair_up(words: Sequence[str], similarity: str, least: float, threads: int) -> Pairs:
    """Return the pairs in the order of the words, with their scores under the measure's name."""
    if len(longest := max(words, key=len)) > LONGEST_WORD:
        raise OsimlintError(f"{longest[:20]}… is over the limit of {LONGEST_WORD} letters a word")
    compare = _COMPARERS[similarity](words, least - _ROUNDING, threads)
    ids, scores, count = [], [], 0
    layout = "{desc}: {percentage:3.0f}%|{bar}| [{elapsed}<{remaining}]"
    with tqdm(
        total=len(words) ** 2, desc=f"pairing by {similarity}", bar_format=layout, disable=None
    ) as bar:
        for start in range(0, len(words), _BLOCK):
            end = min(start + _BLOCK, len(words))
            first, second, found = compare(start, end)
            once = first < second
            ids.append(np.column_stack([first, second])[once].astype(np.int32))
            scores.append(found[once])
            if (count := count + len(ids[-1])) > MOST_PAIRS:
                raise OsimlintError(
                    f"over the limit of {MOST_PAIRS:,} pairs; raise --min-q3 or shrink the pool"
                )
            bar.update(end**2 - start**2)
    pairs = Pairs(words, np.concatenate(ids), {similarity: np.concatenate(scores)})
    # Blocks come in order of the later word, and within one each earlier word's are in order too.
    return pairs.select(np.argsort(pairs.ids[:, 0], kind="stable"))


def reaches(scores: NDArray[Any], least: float) -> NDArray[np.bool_]:
    return scores >= least - _ROUNDING


def _by_editsim(words: Sequence[str], least: float, threads: int) -> _Compare:
    lengths = np.array([len(word) for word in words])
    most_edits = (lengths * (1 - least)).astype(np.uint8)

    def compare(start: int, end: int) -> _Found:
        edits: _Bytes = cdist(
            words[start:end],
            words[:end],
            scorer=Levenshtein.distance,
            dtype=np.uint8,
            workers=threads,
        )
        rows, first = _where(edits <= np.maximum(most_edits[start:end, None], most_edits[:end]))
        longer = np.maximum(lengths[first], lengths[start + rows])
        return first, start + rows, 1 - edits[rows, first] / longer

    return compare


def _by_over_ft23(words: Sequence[str], least: float, _threads: int) -> _Compare:
    numbers: dict[str, int] = {}
    grams = [[numbers.setdefault(gram, len(numbers)) for gram in ft23(word)] for word in words]
    sizes = np.array([len(each) for each in grams])
    cells = np.ones(sizes.sum(), np.uint8), np.concatenate(grams), np.cumsum([0, *sizes])
    holds = csr_array(cells)
    fewest_shared = np.ceil(sizes * least).astype(np.uint8)

    def compare(start: int, end: int) -> _Found:
        # Most words share some n-gram, so a dense product is much quicker than a sparse one.
        shared: _Bytes = holds[:end] @ holds[start:end].T.toarray(order="C")
        needed = np.minimum(fewest_shared[:end, None], fewest_shared[start:end])
        first, columns = _where(shared >= needed)
        smaller = np.minimum(sizes[first], sizes[start + columns])
        return first, start + columns, (shared[first, columns] / smaller).astype(np.float32)

    return compare


def _where(matrix: NDArray[np.bool_]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """As np.nonzero, which is several times slower on two dimensions than on one."""
    rows, columns = np.divmod(np.flatnonzero(matrix), matrix.shape[1])
    return rows, columns


_COMPARERS = {"editsim": _by_editsim, "over_ft23": _by_over_ft23}
