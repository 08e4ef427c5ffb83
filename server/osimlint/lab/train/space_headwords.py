"""Decides which words get a row of the root space, and what their roots are."""

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from osimlint.lab.train.space_corpus import NumberedCorpus
from osimlint.lexicon.morphology import Analyser

# With 100 bytes a row, this keeps the space's files under 13 MB.
_MOST_ROWS = 108_000
# A word outside the lexicon needs this many uses for a vector worth having, or a definition.
_FEWEST_USES = 15


@dataclass(frozen=True)
class Headwords:
    names: list[str]
    roots: list[tuple[str, ...]]
    counts: NDArray[np.int64]
    """How often each occurs in the corpus, in any of its forms."""
    row_of_word: dict[str, int]
    """The row of each headword, each word of the lexicon and each corpus word that has one."""
    row_of_spelling: NDArray[np.int32]
    """The row of each of the corpus's spellings, or -1."""


def choose_headwords(
    lexicon: Sequence[str], corpus: NumberedCorpus, analyser: Analyser, defined: Container[str]
) -> Headwords:
    """Give a row to every word of the lexicon, then to the corpus's commonest other words."""
    folded = [analyser.fold(spelling) for spelling in corpus.spellings]
    uses: Counter[str] = Counter()
    for word, count in zip(folded, np.bincount(corpus.tokens).tolist(), strict=True):
        uses[word] += count
    listed = set(lexicon)
    others = [
        word
        for word, count in uses.items()
        if word not in listed and word.split() == [word]
        if count >= _FEWEST_USES or word in defined
    ]
    others.sort(key=lambda word: (-uses[word] - _FEWEST_USES * (word in defined), word))

    rows: dict[str, int] = {}
    roots: list[tuple[str, ...]] = []
    row_of_word: dict[str, int] = {}
    for word in tqdm([*lexicon, *others], desc="space: analysing", unit="word", mininterval=1):
        analysis = analyser.analyse(word)
        if analysis.headword not in rows:
            if word not in listed and len(rows) >= _MOST_ROWS:
                continue
            rows[analysis.headword] = len(rows)
            roots.append(analysis.roots)
        row_of_word[word] = rows[analysis.headword]

    counts = np.zeros(len(rows), np.int64)
    np.add.at(counts, list(row_of_word.values()), [uses[word] for word in row_of_word])
    row_of_spelling = np.array([row_of_word.get(word, -1) for word in folded], np.int32)
    return Headwords(list(rows), roots, counts, rows | row_of_word, row_of_spelling)
