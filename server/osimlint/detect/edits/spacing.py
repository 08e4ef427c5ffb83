"""Edits for a word that was split in two, and for two words that were joined."""

from functools import lru_cache

import numpy as np

from osimlint.detect.evidence import JOINED, SPLIT, Evidence, records
from osimlint.detect.words import Words
from osimlint.lexicon.words import Lexicon
from osimlint.model.model import Model

# Two rarer words make a compound, whose spelling is a matter of style.
_COMMON_WORDS = 600
_PART_WORDS = 20_000


def split_edits(model: Model, words: Words) -> Evidence:
    """As in "with out"."""
    lexicon, folded = model.lexicon, words.folded
    found = [
        (at, whole)
        for at, link in enumerate(words.links)
        if link == " "
        and (whole := lexicon.ids.get(folded[at] + folded[at + 1], -1)) in range(lexicon.table_size)
        and words.readable[at : at + 2].all()
        and f"{folded[at]} {folded[at + 1]}" not in model.errors.compounds
    ]
    places, ids = np.array(found, np.intp).reshape(-1, 2).T
    parts = words.ids[places], words.ids[places + 1]
    counts, excess = model.collocations.between(*parts)
    return records(
        first=places,
        last=places + 1,
        candidate=ids,
        candidate_last=ids,
        error_type=SPLIT,
        replacement=[lexicon.words[each] for each in ids.tolist()],
        word_count=counts,
        word_excess=excess,
        candidate_count=np.log1p(lexicon.counts[ids]),
        rarer_part_count=np.log1p(lexicon.counts[np.maximum(*parts)]),
    )


def joined_edits(model: Model, words: Words) -> Evidence:
    """As in "apart of". The two words must be a pair that the corpus has."""
    lexicon = model.lexicon
    found = [
        (at, *parts)
        for at in np.flatnonzero(words.readable & (words.ids >= 0)).tolist()
        for parts in _halves(lexicon, words.folded[at])
    ]
    places, first, second = np.array(found, np.intp).reshape(-1, 3).T
    counts, excess = model.collocations.between(first, second)
    pairs = [f"{lexicon.words[a]} {lexicon.words[b]}" for _, a, b in found]
    kept = (counts > 0) & np.array([each not in model.errors.compounds for each in pairs], bool)
    return records(
        first=places[kept],
        last=places[kept],
        candidate=first[kept],
        candidate_last=second[kept],
        error_type=JOINED,
        replacement=np.array(pairs, str)[kept],
        word_count=np.log1p(lexicon.counts[words.ids[places[kept]]]),
        candidate_count=counts[kept],
        candidate_excess=excess[kept],
        rarer_part_count=np.log1p(lexicon.counts[np.maximum(first, second)[kept]]),
    )


@lru_cache(maxsize=20_000)
def _halves(lexicon: Lexicon, word: str) -> list[tuple[int, int]]:
    cuts = ((word[:at], word[at:]) for at in range(1, len(word) - 1))
    halves = ((lexicon.id_of(first), lexicon.id_of(second)) for first, second in cuts)
    return [each for each in halves if 0 <= min(each) < _COMMON_WORDS and max(each) < _PART_WORDS]
