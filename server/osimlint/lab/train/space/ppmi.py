"""Counts which headwords stand near each other more often than by chance."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from osimlint.errors import OsimlintError
from osimlint.lab.train.space.corpus import NumberedCorpus

_WINDOW = 10
_SMOOTHING = 0.75  # Without it, the rarest neighbours would seem the most telling.


def ppmi_matrix(corpus: NumberedCorpus, row_of_spelling: NDArray[np.int32], size: int) -> csr_array:
    """Return the positive pointwise mutual information of each pair of rows."""
    pairs = _cooccurrences(corpus, row_of_spelling, size).tocoo()
    if not pairs.nnz:
        raise OsimlintError("the corpus holds no training text with known words; add more text")
    totals = pairs.sum(axis=1)
    chances = totals**_SMOOTHING / (totals**_SMOOTHING).sum()
    information = np.log(pairs.data / (totals[pairs.row] * chances[pairs.col]))
    kept = information > 0
    return csr_array((information[kept], (pairs.row[kept], pairs.col[kept])), shape=pairs.shape)


def _cooccurrences(
    corpus: NumberedCorpus, row_of_spelling: NDArray[np.int32], size: int
) -> csr_array:
    """Count the pairs within each document. The further apart, the less they count."""
    rows = row_of_spelling[corpus.tokens]
    lengths = np.diff(corpus.document_ends, prepend=0)
    documents = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)[rows >= 0]
    rows = rows[rows >= 0]
    pairs = csr_array((size, size), dtype=np.float32)
    for gap in range(1, _WINDOW + 1):
        kept = (documents[gap:] == documents[:-gap]) & (rows[gap:] != rows[:-gap])
        weights = np.full(kept.sum(), 1 - (gap - 1) / _WINDOW, np.float32)
        pairs += csr_array((weights, (rows[gap:][kept], rows[:-gap][kept])), shape=pairs.shape)
    return pairs + pairs.T
