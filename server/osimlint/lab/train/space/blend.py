"""Makes a topical space from borrowed vectors and a corpus that is too small to give one alone."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.utils.extmath import randomized_svd

from osimlint.lab.train.space.geometry import Vectors, centred, main_directions, trust
from osimlint.lab.train.space.headwords import Headwords
from osimlint.model.space import unit_rows

_DIMENSIONS = 100
_HALF_TRUSTED_USES = 10
# Beside a fully trusted borrowed vector, whose weight is 1.
_NEIGHBOURS_WEIGHT = 0.6
_CORPUS_WEIGHT = 1.1
_FAMILY_WEIGHT = 0.5


def blend(
    borrowed: Vectors,
    associations: csr_array,
    headwords: Headwords,
    frequencies: NDArray[np.int64],
    weights: Vectors,
    seed: int,
) -> Vectors:
    """The length of each `borrowed` row is the trust in it. `weights` pick the rows to suit."""
    seen = trust(headwords.counts, _HALF_TRUSTED_USES)
    # A few uses are enough to place a word among its neighbours' borrowed vectors.
    neighbours = seen * centred(associations @ borrowed, seen * weights)
    left, strengths, _ = randomized_svd(associations, _DIMENSIONS, n_iter=4, random_state=seed)
    topics = seen * centred(left * np.sqrt(strengths), seen * weights)
    own = np.hstack([borrowed + _NEIGHBOURS_WEIGHT * neighbours, _CORPUS_WEIGHT * topics])
    # Where little is known of a word itself, its row is short, and its roots decide.
    vectors = unit_rows(own + _FAMILY_WEIGHT * _of_families(own, headwords, frequencies))
    vectors = unit_rows(vectors - (weights * vectors).sum(axis=0) / weights.sum())
    return np.asarray(vectors @ main_directions(vectors * np.sqrt(weights), _DIMENSIONS))


def _of_families(vectors: Vectors, headwords: Headwords, frequencies: NDArray[np.int64]) -> Vectors:
    """For each row, the direction of all the words that share a root with it."""
    ids, offsets = headwords.numbered_roots()
    has_root = csr_array((np.ones(len(ids), np.float32), ids, offsets))
    roots = unit_rows(has_root.T @ (vectors * np.sqrt(frequencies)[:, None]))
    return unit_rows(has_root @ roots)
