"""Makes a topical space from projected vectors and a corpus that is too small to give one alone."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.utils.extmath import randomized_svd

from osimlint.lab.train.space.geometry import Vectors, centred, confidence, principal_axes
from osimlint.lab.train.space.headwords import Headwords
from osimlint.model.space import unit_rows

_DIMENSIONS = 100
_HALF_CONFIDENCE_USES = 10
# Beside a projected vector of full confidence, whose weight is 1.
_NEIGHBOURS_WEIGHT = 0.6
_CORPUS_WEIGHT = 1.1
_FAMILY_WEIGHT = 0.5


def blend(
    projected: Vectors,
    ppmi: csr_array,
    headwords: Headwords,
    frequencies: NDArray[np.int64],
    weights: Vectors,
    seed: int,
) -> Vectors:
    """Each `projected` row is as long as its confidence. `weights` pick the rows to suit."""
    seen = confidence(headwords.counts, _HALF_CONFIDENCE_USES)
    # A few uses are enough to place a word among its neighbours' projected vectors.
    neighbours = seen * centred(ppmi @ projected, seen * weights)
    left, strengths, _ = randomized_svd(ppmi, _DIMENSIONS, n_iter=4, random_state=seed)
    topics = seen * centred(left * np.sqrt(strengths), seen * weights)
    own = np.hstack([projected + _NEIGHBOURS_WEIGHT * neighbours, _CORPUS_WEIGHT * topics])
    # Where little is known of a word itself, its row is short, and its roots decide.
    vectors = unit_rows(own + _FAMILY_WEIGHT * _of_families(own, headwords, frequencies))
    vectors = unit_rows(vectors - (weights * vectors).sum(axis=0) / weights.sum())
    return np.asarray(vectors @ principal_axes(vectors * np.sqrt(weights), _DIMENSIONS))


def _of_families(vectors: Vectors, headwords: Headwords, frequencies: NDArray[np.int64]) -> Vectors:
    """For each row, the direction of all the words that share a root with it."""
    ids, offsets = headwords.numbered_roots()
    has_root = csr_array((np.ones(len(ids), np.float32), ids, offsets))
    roots = unit_rows(has_root.T @ (vectors * np.sqrt(frequencies)[:, None]))
    return unit_rows(has_root @ roots)
