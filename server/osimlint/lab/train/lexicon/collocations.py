"""Counts the pairs of words that follow each other in the corpus."""

from pathlib import Path

import numpy as np

from osimlint.lab.train.space.corpus import NumberedCorpus
from osimlint.lexicon.collocations import COUNT_STEPS, FILES, ID_BITS, pair_numbers
from osimlint.lexicon.words import UNKNOWN, Lexicon
from osimlint.prose.block import normalise

_MOST_PAIRS = 1_500_000  # Six times as many fix no more errors.


def build_collocations(corpus: NumberedCorpus, lexicon: Lexicon, out: Path) -> None:
    size = min(len(lexicon.words), 1 << ID_BITS)
    ids = [lexicon.id_of(lexicon.fold(normalise(spelling))) for spelling in corpus.spellings]
    words = np.array([size if each == UNKNOWN else each for each in ids], np.uint32)[corpus.tokens]
    known = words < size
    numbers = pair_numbers(words[:-1], words[1:])[known[:-1] & known[1:]]
    pairs, counts = np.unique(numbers, return_counts=True)
    kept = counts > (np.sort(counts)[-_MOST_PAIRS] if len(counts) > _MOST_PAIRS else 0)
    arrays = (
        pairs[kept],
        np.rint(COUNT_STEPS * np.log1p(counts[kept])).astype(np.uint8),
        np.bincount(words[known], minlength=size).astype(np.uint32),
    )
    for name, array in zip(FILES, arrays, strict=True):
        np.save(out / name, np.asarray(array))
