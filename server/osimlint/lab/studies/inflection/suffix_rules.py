"""The baseline for the LSTM: a word is like the known words with the longest same ending."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence

from osimlint.lab.studies.inflection.lstm import Examples, Guess

# Of 1 to 8 and 12 letters, this serves best on English and Sanskrit together.
_LONGEST_ENDING = 7


class SuffixRules:
    def __init__(self, examples: Examples) -> None:
        self._labels = examples.labels
        self._rows: defaultdict[str, list[int]] = defaultdict(list)
        for row, word in enumerate(examples.words):
            for ending in _endings(word):
                self._rows[ending].append(row)

    def guess(self, words: Sequence[str]) -> list[list[Guess]]:
        """Return a list for each task, with a guess for each word."""
        endings = [next(filter(self._rows.__contains__, _endings(word))) for word in words]
        tasks = ({end: self._shares(task, end) for end in set(endings)} for task in self._labels)
        return [[task[ending] for ending in endings] for task in tasks]

    def _shares(self, task: Sequence[Hashable], ending: str) -> Guess:
        rows = self._rows[ending]
        return {label: n / len(rows) for label, n in Counter(task[row] for row in rows).items()}


def _endings(word: str) -> list[str]:
    """Longest first, down to the empty one."""
    return [word[start:] for start in range(max(0, len(word) - _LONGEST_ENDING), len(word) + 1)]
