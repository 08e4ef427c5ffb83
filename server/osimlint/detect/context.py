"""How well a word suits a place, by what needs no network: topic and collocations."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from osimlint.detect.words import Ids, Words
from osimlint.lexicon.words import FUNCTION_WORDS
from osimlint.model.model import Model
from osimlint.model.piece_table import Floats

FIT_WEIGHT = 15  # Puts fits on the scale of log odds.


def content_words(words: Words, passage: int) -> Ids:
    ids = words.ids[words.bounds[passage] : words.bounds[passage + 1]]
    return np.array(sorted(set(ids[ids >= FUNCTION_WORDS].tolist())), np.intp)


def topic_fits(model: Model, words: Words, places: Ids, vectors: Floats) -> Floats:
    """Each vector's fit with the other content words of the passage. `places` is sorted."""
    fits = np.zeros(len(places), np.float32)
    cuts = np.searchsorted(places, words.bounds).tolist()
    for passage, (start, end) in enumerate(pairwise(cuts)):
        if start < end:
            content = content_words(words, passage)
            cosines = vectors[start:end] @ model.space.vectors_by_id(content).T
            fits[start:end] = topic_fit(cosines * (content != words.ids[places[start:end], None]))
    return fits


def topic_fit(cosines: Floats) -> Floats:
    """The mean of each row's three highest cosines with the context. A missing one counts as 0."""
    return np.asarray(np.sort(cosines, axis=-1)[..., -3:].sum(-1) / 3, dtype=np.float32)


def collocations(
    model: Model, before: Ids, first: Ids, last: Ids, after: Ids
) -> NDArray[np.float64]:
    """Four rows: the log count and the excess of a span's first pair, and then of its last."""
    between = model.collocations.between
    return np.concatenate([between(before, first), between(last, after)])
