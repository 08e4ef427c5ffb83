"""Decides which words get a row of the root space, and what their roots are."""

from collections.abc import Sequence, Set
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from osimlint.lab.train.space.corpus import NumberedCorpus
from osimlint.languages.morphology import Analyser

# With 100 bytes a row, this keeps the space's files under 13.5 MB.
_MOST_ROWS = 114_000
# A word outside the lexicon needs this many uses for a vector worth having, or a definition.
_FEWEST_USES = 15
# What a definition is worth, in uses, when words compete for the rows that are left.
_DEFINITION_USES = 50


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

    def numbered_roots(self) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
        """The ids of every row's roots, end to end, and where each row's start."""
        ids: dict[str, int] = {}
        numbered = [ids.setdefault(root, len(ids)) for roots in self.roots for root in roots]
        return np.array(numbered, np.uint32), np.cumsum([0, *map(len, self.roots)], dtype=np.uint32)


def choose_headwords(
    lexicon: Sequence[str], corpus: NumberedCorpus, analyser: Analyser, defined: Set[str]
) -> Headwords:
    """Give a row to every word of the lexicon, then to common words and defined ones."""
    folded = [analyser.fold(spelling) for spelling in corpus.spellings]
    uses = corpus.uses(folded)
    listed = set(lexicon)
    if len(defined - listed) > len(lexicon):  # A small lexicon gets a small space.
        defined = defined & uses.keys()
    common = {word for word, count in uses.items() if count >= _FEWEST_USES}
    others = sorted(
        (word for word in (common | defined) - listed if word.split() == [word]),
        key=lambda word: (-uses[word] - _DEFINITION_USES * (word in defined), word),
    )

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
