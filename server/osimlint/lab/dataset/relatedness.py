"""WordNet's six measures of relatedness, from 0 to 1, for millions of word pairs at a time.

The formulas are NLTK's. Two words score what their closest senses do.
"""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from osimlint.errors import OsimlintError
from osimlint.lab.dataset.files import Pairs
from osimlint.lab.dataset.hierarchy import Hierarchy
from osimlint.lab.dataset.options import CONTENT_MEASURES, MEASURES
from osimlint.lab.dataset.wordnets import Wordnet
from osimlint.languages.data_files import read_lines

_INFINITE = 1e300  # NLTK's content of a sense with no count, and its jcn of a sense with itself.
_APART = 1000  # More steps than any path has.

_Ids = NDArray[np.intp]
_Scores = NDArray[np.float64]


class Relatedness:
    """`information_content` is a file such as ic-brown.dat, which lin, jcn and res need."""

    def __init__(
        self, wordnet: Wordnet, information_content: Path | None = None, word_classes: str = "n"
    ) -> None:
        if information_content and not wordnet.has_information_content:
            raise OsimlintError(
                "--information-content is for WordNet 3.0 only; leave it out, and choose wup, "
                "path or lch"
            )
        self._hierarchies = [Hierarchy(wordnet, word_class) for word_class in word_classes]
        self._counts = _read_counts(information_content) if information_content else None
        self._word_classes = word_classes

    def scores(self, pairs: Pairs, measure: str) -> _Scores:
        """Score each pair, with NaN where the words have no senses of one word class."""
        check_measure(measure, self._counts is not None, self._word_classes)
        by_class = [
            _score(pairs, each, getattr(_Measures(each, self._counts or {}), measure))
            for each in self._hierarchies
        ]
        best: _Scores = np.fmax.reduce(by_class)
        return best


def check_measure(measure: str, has_counts: bool, word_classes: str) -> None:
    if measure not in MEASURES:
        raise OsimlintError(f"there is no measure {measure!r}; choose from {', '.join(MEASURES)}")
    if measure in CONTENT_MEASURES and not has_counts:
        raise OsimlintError(f"{measure} needs --information-content, a file such as ic-brown.dat")
    # Debian's WordNet numbers its verbs differently from the published counts.
    if measure in CONTENT_MEASURES and word_classes != "n":
        raise OsimlintError(f"{measure} scores only nouns; for verbs choose wup, path or lch")


def _score(pairs: Pairs, hierarchy: Hierarchy, measure: Callable[[int, _Ids], _Scores]) -> _Scores:
    senses = [hierarchy.senses(word) for word in pairs.words]
    sizes = np.array([len(each) for each in senses], np.intp)
    starts, flat = np.cumsum(sizes) - sizes, np.array([s for each in senses for s in each], np.intp)
    scores = np.full(len(pairs), np.nan)
    known = np.flatnonzero(sizes[pairs.ids].all(axis=1))
    known = known[np.argsort(pairs.ids[known, 0], kind="stable")]
    by_word = np.split(known, np.unique(pairs.ids[known, 0], return_index=True)[1])[1:]
    for rows in tqdm(by_word, "relatedness", unit="word", delay=2, mininterval=1, disable=None):
        partners = pairs.ids[rows, 1]
        counts = sizes[partners]
        cuts = np.cumsum(counts) - counts
        others = flat[np.repeat(starts[partners] - cuts, counts) + np.arange(counts.sum())]
        by_sense = [measure(sense, others) for sense in senses[pairs.ids[rows[0], 0]]]
        scores[rows] = np.maximum.reduceat(np.max(by_sense, axis=0), cuts)
    return scores


class _Measures:
    """Each measure scores one sense against many."""

    def __init__(self, hierarchy: Hierarchy, counts: dict[int, float]) -> None:
        self._tree = hierarchy
        self._counts = counts
        self._steps_from_sense = np.full(len(hierarchy.ancestors), _APART, np.int16)

    def path(self, sense: int, others: _Ids) -> _Scores:
        return 1 / (self._distances(sense, others) + 1.0)

    def lch(self, sense: int, others: _Ids) -> _Scores:
        span = 2.0 * self._tree.depth
        raw = -np.log((self._distances(sense, others) + 1.0) / span)
        return np.maximum(raw / np.log(span), 0)

    def wup(self, sense: int, others: _Ids) -> _Scores:
        tree = self._tree
        above, ours = self._common(sense, others, tree.distances)
        ranks = tree.subsumer_ranks[above] + (above == sense) / 2
        best = np.arange(len(others)), np.where(ours < _APART, ranks, -np.inf).argmax(axis=1)
        depths = 2.0 * (tree.max_depths[above[best]] + 1)
        return np.asarray(depths / (depths + ours[best] + tree.distances[others][best]))

    def res(self, sense: int, others: _Ids) -> _Scores:
        most = self._content[self._content < _INFINITE].max()
        return np.minimum(self._shared_content(sense, others) / most, 1)

    def lin(self, sense: int, others: _Ids) -> _Scores:
        both = self._content[sense] + self._content[others]
        shared = 2 * self._shared_content(sense, others)
        return np.asarray(np.divide(shared, both, out=np.ones(len(others)), where=both > 0))

    def jcn(self, sense: int, others: _Ids) -> _Scores:
        ours, theirs = self._content[sense], self._content[others]
        apart = ours + theirs - 2 * self._shared_content(sense, others)
        raw = np.where((ours > 0) & (theirs > 0), 1 / np.maximum(apart, 1 / _INFINITE), 0)
        # The paper scales by the greatest value too, which leaves only the order of the others.
        return np.asarray(np.where((others == sense) | (apart == 0), 1, raw / _INFINITE))

    def _distances(self, sense: int, others: _Ids) -> NDArray[np.int16]:
        _, ours = self._common(sense, others, self._tree.steps)
        return np.asarray((ours + self._tree.steps[others]).min(axis=1))

    def _shared_content(self, sense: int, others: _Ids) -> _Scores:
        above, ours = self._common(sense, others, self._tree.steps)
        return np.where(ours < _APART, self._content[above], 0).max(axis=1)

    def _common(
        self, sense: int, others: _Ids, steps: NDArray[np.int16]
    ) -> tuple[NDArray[np.int32], NDArray[np.int16]]:
        """Return the others' ancestors, and the steps to each from the sense, if it has it too."""
        own, above = self._tree.ancestors[sense], self._tree.ancestors[others]
        self._steps_from_sense[own] = steps[sense]
        ours = self._steps_from_sense[above]
        self._steps_from_sense[own] = _APART
        return above, ours

    @cached_property
    def _content(self) -> _Scores:
        counts = np.array([self._counts.get(offset, 0) for offset in self._tree.offsets])
        if not counts[self._tree.max_depths == 0].all():
            raise OsimlintError("the information-content file is for another version of WordNet")
        with np.errstate(divide="ignore"):
            return np.minimum(np.log(counts.max() / counts), _INFINITE)


def _read_counts(path: Path) -> dict[int, float]:
    """Read the nouns from lines such as `1740n 1915712 ROOT`."""
    rows = (line.split() for line in read_lines(path)[1:])
    try:
        counts = {int(row[0][:-1]): float(row[1]) for row in rows if row and row[0][-1] == "n"}
    except ValueError, IndexError:
        counts = {}
    if not counts:
        raise OsimlintError(f"{path} is not an information-content file such as ic-brown.dat")
    return counts
