"""A table with a row for each tagged word and each sense that it may have."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from osimlint.errors import OsimlintError
from osimlint.lab.kenet import Synset
from osimlint.lab.studies.senses.inventory import Inventory, Match
from osimlint.lab.studies.senses.tagged import Token
from osimlint.languages.tr.morphology import fold

Ids = NDArray[np.intp]


class Word(NamedTuple):
    sentence: Sequence[Token]
    at: int

    @property
    def token(self) -> Token:
        return self.sentence[self.at]

    def beside(self, step: int, feature: Callable[[Token], Hashable]) -> Hashable:
        at = self.at + step
        return feature(self.sentence[at]) if 0 <= at < len(self.sentence) else None


class Candidates:
    """A word's rows are adjacent. They hold its senses in KeNet, and its root's in the corpus.

    The latter come from every fold, so a model must drop those that its training folds lack.
    """

    def __init__(self, sentences: Sequence[Sequence[Token]], synsets: Mapping[str, Synset]) -> None:
        self.synsets = synsets
        inventory, tagged = Inventory(synsets), defaultdict(set)
        for token in (token for sentence in sentences for token in sentence if token.sense):
            tagged[fold(token.root)].add(str(token.sense))
        if all(synsets.keys().isdisjoint(senses) for senses in tagged.values()):
            raise OsimlintError("no sense in the corpus is the id of a synset in --kenet")

        self.words: list[Word] = []
        rows: list[tuple[int, str, Match | None, bool]] = []
        for sentence in sentences:
            for at, matches in enumerate(inventory.matches(sentence)):
                if (token := sentence[at]).sense:
                    listed = {*matches, *inventory.classes(token, is_listed=bool(matches))}
                    offered = sorted(listed | tagged[fold(token.root)])
                    rows += [(len(self.words), s, matches.get(s), s in listed) for s in offered]
                    self.words.append(Word(sentence, at))
        owners, senses, self.matches, is_listed = zip(*rows, strict=True)
        self.owners: Ids = np.array(owners)
        """Each row's place in `words`."""
        self.senses = np.array(senses, object)
        self.is_listed = np.array(is_listed)
        self.is_right = self.senses == self.by_word(lambda word: word.token.sense)

    def by_word(self, feature: Callable[[Word], Any]) -> NDArray[Any]:
        return np.array(list(map(feature, self.words)))[self.owners]

    def offers_right_sense(self) -> NDArray[np.bool_]:
        return np.bincount(self.owners, self.is_listed & self.is_right) > 0

    def first_senses(self, otherwise: NDArray[np.object_]) -> NDArray[np.object_]:
        """Return the first sense of each word's longest literal, unless the word is a name."""
        is_name = self.by_word(lambda word: word.token.is_name)
        rows = [row for row, match in enumerate(self.matches) if match and not is_name[row]]
        keys = [(m.words, m.stem_length, -m.number) for m in (self.matches[row] for row in rows)]
        answers = otherwise.copy()
        for _, row in sorted(zip(keys, rows, strict=True)):
            answers[self.owners[row]] = self.senses[row]
        return answers


def numbered(values: Iterable[Hashable]) -> Ids:
    """Give equal values equal numbers."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(value, len(numbers)) for value in values], np.intp)
