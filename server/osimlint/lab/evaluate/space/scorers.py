"""Everything that can say how related two words are, from 0 to 1."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from osimlint.errors import OsimlintError
from osimlint.lab.dataset.files import Pairs, read_pairs
from osimlint.lab.evaluate.space.sets import Floats, unit_column
from osimlint.lab.vectors import Vectors, word_vectors
from osimlint.languages.morphology import Analyser
from osimlint.model.space import unit_rows

_PAIRS_AT_ONCE = 50_000


class Scored(NamedTuple):
    scores: Floats
    """NaN for a pair with an unknown word."""
    known: NDArray[np.bool_]
    """For each of the pairs' words."""
    vectors: Vectors | None = None
    """For each word too, if the model is a space."""


def by_space(path: Path, pairs: Pairs, fold: Callable[[str], str]) -> Scored:
    vectors = unit_rows(word_vectors(path, pairs.words, fold))
    return Scored(cosine_scores(vectors, pairs.ids), np.asarray(vectors.any(axis=1)), vectors)


def cosine_scores(vectors: Vectors, pair_ids: NDArray[np.int32]) -> Floats:
    parts = np.split(pair_ids, range(_PAIRS_AT_ONCE, len(pair_ids), _PAIRS_AT_ONCE))
    cosines = np.concatenate([np.vecdot(*vectors[ids.T]) for ids in parts]).astype(np.float64)
    known = np.asarray(vectors.any(axis=1))
    return np.where(known[pair_ids].all(axis=1), cosines.clip(0, 1), np.nan)


def by_file(path: Path, pairs: Pairs, fold: Callable[[str], str]) -> Scored:
    """Look up an outside model's scores. Those of a pair that is listed twice are averaged."""
    listed = read_pairs(path)
    if "score" not in listed.columns:
        raise OsimlintError(f"{path} has no column named score")
    scores: dict[frozenset[str], list[float]] = {}
    for pair, score in zip(listed, unit_column(path, listed, "score", gaps=True), strict=True):
        if not np.isnan(score):
            scores.setdefault(frozenset(map(fold, pair)), []).append(score)
    means = {pair: sum(each) / len(each) for pair, each in scores.items()}
    found = [means.get(frozenset(map(fold, pair)), np.nan) for pair in pairs]
    return by_pair(np.array(found), pairs)


def by_pair(scores: Floats, pairs: Pairs) -> Scored:
    """For a model that scores only whole pairs, a word is known if any pair with it is."""
    known = np.zeros(len(pairs.words), np.bool_)
    known[pairs.ids[~np.isnan(scores)]] = True
    return Scored(scores, known)


def share_root(pairs: Pairs, analyser: Analyser) -> NDArray[np.bool_]:
    roots = list(map(analyser.detect_roots, pairs.words))
    return np.array([not roots[a].isdisjoint(roots[b]) for a, b in pairs.ids.tolist()])


def baselines(pairs: Pairs, shared_root: NDArray[np.bool_]) -> dict[str, Scored]:
    return {
        "random baseline": by_pair(np.random.default_rng(0).random(len(pairs)), pairs),
        "all-related baseline": by_pair(np.ones(len(pairs)), pairs),
        "shared-root baseline": by_pair(shared_root.astype(np.float64), pairs),
    }
