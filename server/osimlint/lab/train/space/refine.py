"""Turns fastText's vectors into ones whose cosine measures topic, for rare words too."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array
from scipy.sparse.linalg import norm

from osimlint.lab.train.space.geometry import Vectors, centred, confidence, principal_components
from osimlint.lab.train.space.headwords import Headwords
from osimlint.lab.train.space.senses import Senses
from osimlint.lab.train.space.topics import WordVectors
from osimlint.model.space import unit_rows

# At this many uses, a word's corpus vector has half of its full weight.
_HALF_CONFIDENCE_USES = 30
# What a root that is seen in other words is worth, in uses of the word itself.
_ROOT_USES = 10
_DEFINITION_WEIGHT = 0.5
_LINK_WEIGHT = 0.5
# A word with this share of the corpus counts half in a definition, and "the" hardly at all.
_HALF_WEIGHT_FREQUENCY = 2e-4
_CLASS_DIMENSIONS = 16
# The share of a vector that says what kind of thing the word names. It is this for a word that
# the corpus lacks, and half as much at the given uses: for common words it would blur the topic.
_CLASS_SHARE = 0.35
_HALF_CLASS_USES = 300
# Centring leaves loosely related words under the 0.25 at which people begin to call them related.
_COMMON_SHARE = 0.07


def refine(trained: WordVectors, headwords: Headwords, senses: Senses) -> Vectors:
    """Return a vector for each headword, which is zero if nothing is known of it."""
    topics = unit_rows(_add_definitions(_topical(trained, headwords), senses, headwords))
    known = topics.any(axis=1, keepdims=True)
    classes = (senses.of_headwords.sqrt() @ _unit_sparse(senses.classes)).toarray()
    classes = unit_rows(principal_components(unit_rows(classes), _CLASS_DIMENSIONS))
    class_share = _CLASS_SHARE * _HALF_CLASS_USES / (_HALF_CLASS_USES + headwords.counts[:, None])
    # Side by side, so that a cosine is the weighted sum of the parts' cosines.
    parts = [
        np.sqrt(1 - class_share - _COMMON_SHARE) * topics,
        np.sqrt(class_share) * classes * known,
        np.sqrt(_COMMON_SHARE) * known,
    ]
    return principal_components(unit_rows(np.hstack(parts)), topics.shape[1])


def _topical(trained: WordVectors, headwords: Headwords) -> Vectors:
    """Combine both of fastText's matrices. Each row's length is its confidence, from 0 to 1."""
    seen = _confidence(headwords.counts)
    # Input vectors are close for words that stand in for each other. Adding the output vectors
    # brings together the words that stand near each other as well.
    vectors = centred(trained.as_context, seen) + seen * centred(trained.as_target, seen)
    uses = headwords.counts + np.minimum(_uses_of_relatives(headwords), _ROOT_USES)
    return unit_rows(vectors) * _confidence(uses)


def _add_definitions(vectors: Vectors, senses: Senses, headwords: Headwords) -> Vectors:
    """Blend in each word's senses, which outweigh a corpus vector of low confidence."""
    frequency = headwords.counts / headwords.counts.sum()
    salience = diags_array(_HALF_WEIGHT_FREQUENCY / (_HALF_WEIGHT_FREQUENCY + frequency))
    definitions, synonyms, parents, neighbours = (
        _unit_sparse(words @ salience)
        for words in (senses.definitions, senses.synonyms, senses.parents, senses.neighbours)
    )
    described = definitions + synonyms + _LINK_WEIGHT * (parents + neighbours)
    blended = vectors
    # The second round reaches the words that are defined by other rare words.
    for _ in range(2):
        defined = senses.of_headwords @ unit_rows(described @ blended)
        blended = vectors + _DEFINITION_WEIGHT * centred(defined, _confidence(headwords.counts))
    return blended


def _confidence(uses: NDArray[np.int64]) -> Vectors:
    return confidence(uses, _HALF_CONFIDENCE_USES)


def _unit_sparse(matrix: csr_array) -> csr_array:
    return diags_array(1 / np.maximum(norm(matrix, axis=1), 1e-12)) @ matrix


def _uses_of_relatives(headwords: Headwords) -> NDArray[np.int64]:
    by_root: Counter[str] = Counter()
    for roots, uses in zip(headwords.roots, headwords.counts.tolist(), strict=True):
        by_root.update(dict.fromkeys(roots, uses))
    best = np.array([max(by_root[root] for root in roots) for roots in headwords.roots], np.int64)
    return best - headwords.counts
