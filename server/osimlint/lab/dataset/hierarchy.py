"""The IS-A hierarchy of one word class, as arrays with a row for each sense."""

from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from osimlint.lab.dataset.wordnets import Wordnet


class Hierarchy:
    """Where there are many tops, an imaginary sense, the last row, stands above them all."""

    def __init__(self, wordnet: Wordnet, word_class: str) -> None:
        self._wordnet = wordnet
        self._word_class = word_class
        self.offsets, self._names, parents = wordnet.taxonomy(word_class)
        self._rows = {offset: row for row, offset in enumerate(self.offsets)}

        @cache
        def climb(row: int) -> tuple[dict[int, int], int, int]:
            """Return the steps to each ancestor, and the least and the greatest depth."""
            above = [climb(parent) for parent in parents[row]]
            steps = {row: 0}
            for theirs, _, _ in above:
                steps |= {at: min(n + 1, steps.get(at, n + 1)) for at, n in theirs.items()}
            least = min((depth + 1 for _, depth, _ in above), default=0)
            return steps, least, max((depth + 1 for _, _, depth in above), default=0)

        self._above, least, greatest = map(list, zip(*map(climb, range(len(parents))), strict=True))
        self.depth: int = max(greatest)
        if parents.count([]) > 1:
            top = len(parents)
            self._above = [steps | {top: max(steps.values()) + 1} for steps in self._above]
            self._above, self._names = [*self._above, {top: 0}], [*self._names, "*ROOT*"]
            least, greatest, self.depth = [*least, 0], [*greatest, 0], self.depth + 1
        self._min_depths, self.max_depths = np.array(least), np.array(greatest)
        self.ancestors = _padded([list(steps) for steps in self._above], np.int32)
        self.steps = _padded([list(steps.values()) for steps in self._above], np.int16)

    def senses(self, word: str) -> list[int]:
        return [self._rows[each.offset()] for each in self._wordnet.senses(word, self._word_class)]

    @cached_property
    def distances(self) -> NDArray[np.int16]:
        """Like `steps`, but by way of a higher ancestor where that is shorter."""
        above = self._above
        rows = [
            [min(steps[top] + down for top, down in above[each].items()) for each in steps]
            for steps in above
        ]
        return _padded(rows, np.int16)

    @cached_property
    def subsumer_ranks(self) -> NDArray[np.float64]:
        """Of two common ancestors NLTK prefers the deeper, and then the first by name."""
        by_name = np.argsort(np.argsort(self._names, kind="stable"))
        return self._min_depths - by_name / len(by_name) / 2


def _padded(rows: list[list[int]], dtype: type) -> NDArray[Any]:
    """Fill each row up with its first entry, the sense itself, which does no harm twice."""
    width = max(map(len, rows))
    return np.array([row + row[:1] * (width - len(row)) for row in rows], dtype)
