"""Turns fastText's vectors into ones whose cosine measures topic, for rare words too."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np
from nltk.corpus.reader.wordnet import WordNetCorpusReader
from numpy.typing import NDArray
from scipy.sparse import csr_array
from tqdm import tqdm

from osimlint.detect.space import unit_rows
from osimlint.lab.train.space_cbow import WordVectors
from osimlint.lab.train.space_corpus import WORD
from osimlint.lab.train.space_headwords import Headwords

_TARGET_WEIGHT = 0.5
_COMMON_DIRECTIONS = 1
# At this many uses, a word's corpus vector has half of its full weight.
_HALF_TRUSTED_USES = 30
# What a root that is seen in other words is worth, in uses of the word itself.
_ROOT_USES = 10
_DEFINITION_WEIGHT = 0.5
# A word with this share of the corpus counts half in a definition, and "the" hardly at all.
_HALF_WEIGHT_FREQUENCY = 2e-4
_MOST_SENSES = 4


def topical_vectors(trained: WordVectors, headwords: Headwords) -> NDArray[np.float32]:
    """Combine both of fastText's matrices. Each row's length is the trust in it, from 0 to 1."""
    seen = headwords.counts / (headwords.counts + _HALF_TRUSTED_USES)
    # Input vectors are close for words that stand in for each other. Adding the output vectors
    # brings together the words that stand near each other as well.
    vectors = _centred(trained.as_context, seen)
    vectors += _TARGET_WEIGHT * seen[:, None] * _centred(trained.as_target, seen)
    uses = headwords.counts + np.minimum(_uses_of_relatives(headwords), _ROOT_USES)
    trust = (uses / (uses + _HALF_TRUSTED_USES)).astype(np.float32)
    return unit_rows(vectors) * trust[:, None]


def definition_weights(wordnet: WordNetCorpusReader, headwords: Headwords) -> csr_array:
    """Return, for each headword, how much each other one features in its WordNet senses."""
    frequency = headwords.counts / headwords.counts.sum()
    salience = _HALF_WEIGHT_FREQUENCY / (_HALF_WEIGHT_FREQUENCY + frequency)
    rows, columns, weights = [], [], []
    names = tqdm(headwords.names, desc="space: definitions", unit="word", mininterval=1)
    for row, name in enumerate(names):
        for weight, synset in _weighted_senses(wordnet, name):
            found = {headwords.row_of_word.get(word, row) for word in _describing_words(synset)}
            others = sorted(found - {row})
            rows += [row] * len(others)
            columns += others
            weights += [weight / max(len(others), 1) ** 0.5] * len(others)
    size = len(headwords.names)
    return csr_array((weights * salience[columns], (rows, columns)), shape=(size, size))


def add_definitions(
    vectors: NDArray[np.float32], definitions: csr_array, headwords: Headwords
) -> NDArray[np.float32]:
    """Blend in each word's definitions, which outweigh a corpus vector that is little trusted."""
    seen = headwords.counts / (headwords.counts + _HALF_TRUSTED_USES)
    blended = vectors
    # The second round reaches the words that are defined by other rare words.
    for _ in range(2):
        defined = _centred(definitions @ blended, seen)
        blended = (vectors + _DEFINITION_WEIGHT * defined).astype(np.float32)
    return blended


def _centred(matrix: NDArray[Any], weights: NDArray[np.float64]) -> NDArray[np.float32]:
    """Remove what all rows have in common, which would make every pair look related."""
    rows = unit_rows(matrix)
    present = rows.any(axis=1)
    weights = weights * present
    rows[present] -= weights @ rows / max(weights.sum(), 1e-12)
    _, directions = np.linalg.eigh((rows * weights[:, None]).T @ rows)
    common = directions[:, ::-1][:, :_COMMON_DIRECTIONS]
    return unit_rows(rows - rows @ common @ common.T)


def _uses_of_relatives(headwords: Headwords) -> NDArray[np.int64]:
    by_root: Counter[str] = Counter()
    for roots, uses in zip(headwords.roots, headwords.counts.tolist(), strict=True):
        by_root.update(dict.fromkeys(roots, uses))
    best = np.array([max(by_root[root] for root in roots) for roots in headwords.roots], np.int64)
    return best - headwords.counts


def _weighted_senses(wordnet: WordNetCorpusReader, word: str) -> Iterator[tuple[float, Any]]:
    """Yield the first senses in each word class. A name's count only if it has no others."""
    by_class = [wordnet.lemmas(word, pos) for pos in "nvar"]
    common = [[lemma for lemma in lemmas if lemma.name().islower()] for lemmas in by_class]
    for lemmas in common if any(common) else by_class:
        for rank, lemma in enumerate(lemmas[:_MOST_SENSES], start=1):
            yield 1 / rank, lemma.synset()


def _describing_words(synset: Any) -> list[str]:
    related = [synset, *synset.hypernyms(), *synset.topic_domains()]
    names = (name for other in related for name in other.lemma_names())
    return WORD.findall(" ".join([synset.definition(), *names]).lower())
