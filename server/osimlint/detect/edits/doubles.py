"""Edits for a word that was written twice."""

import numpy as np

from osimlint.detect.evidence import DOUBLED, Evidence, records
from osimlint.detect.words import Words
from osimlint.lexicon.words import UNKNOWN
from osimlint.model.model import Model


def doubled_edits(model: Model, words: Words) -> Evidence:
    twice = (words.ids == words.after) & (words.ids != UNKNOWN)
    twice &= words.readable & np.roll(words.readable, -1)
    found = [
        at
        for at in np.flatnonzero(twice).tolist()
        if words.links[at] == " " and words.folded[at] not in model.errors.tables.repeatable
    ]
    places = np.array(found, np.intp)
    ids = words.ids[places]
    counts, excess = model.collocations.between(ids, ids)
    return records(
        first=places,
        last=places + 1,
        candidate=ids,
        candidate_last=ids,
        error_type=DOUBLED,
        replacement=[words.written(at, at) for at in found],
        word_count=counts,
        word_excess=excess,
        candidate_count=np.log1p(model.lexicon.counts[ids]),
    )
