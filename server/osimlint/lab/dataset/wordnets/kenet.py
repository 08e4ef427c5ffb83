"""KeNet, the Turkish wordnet, read so as to give the scores of the published Turkish sets."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from osimlint.errors import OsimlintError
from osimlint.lab.dataset.wordnets import Taxonomy
from osimlint.lab.kenet import Literal, Synset, read_kenet
from osimlint.languages.profile import lower_case
from osimlint.languages.tr.morphology import fold

_DEEPEST = 100  # KeNet has 17 levels.


@dataclass(eq=False, slots=True)
class _Sense:
    synset: Synset
    number: int
    parents: list[_Sense] = field(default_factory=list)

    def name(self) -> str:
        return _name(self.synset.literals[0], self.synset.pos)

    def offset(self) -> int:
        return self.number

    def lemma_names(self) -> list[str]:
        return [literal.name for literal in self.synset.literals]

    def definition(self) -> str:
        return self.synset.definition

    def hypernym_paths(self) -> list[list[_Sense]]:
        above = [path for parent in self.parents for path in parent.hypernym_paths()]
        return [[*path, self] for path in above or [[]]]

    def min_depth(self) -> int:
        return min((parent.min_depth() + 1 for parent in self.parents), default=0)


class Kenet:
    language = "tr"
    source = "KeNet's file turkish_wordnet.xml"
    has_information_content = False

    def __init__(self, path: Path) -> None:
        self._lower = partial(lower_case, language=self.language)
        synsets = read_kenet(path).values()
        self._by_id = {synset.id: _Sense(synset, number) for number, synset in enumerate(synsets)}
        self._by_word: dict[str, list[_Sense]] = defaultdict(list)
        for sense in self._by_id.values():
            for word in dict.fromkeys(map(fold, sense.lemma_names())):
                self._by_word[word].append(sense)
        depths: dict[_Sense, int] = {}
        for sense in self._by_id.values():
            if self._link(sense, (), depths) > _DEEPEST:
                raise OsimlintError(f"{path}: the hierarchy is over {_DEEPEST} levels deep")

    def single_words(self, word_classes: str | None = None) -> set[str]:
        return {
            self._lower(name)
            for sense in self._by_id.values()
            if word_classes is None or sense.synset.pos in word_classes
            for name in sense.lemma_names()
            if " " not in name
        }

    def senses(self, word: str, word_classes: str) -> list[_Sense]:
        """A word with a sense of these classes counts with its senses of all classes."""
        spelling, alike = self._lower(word), self._by_word.get(fold(word), [])
        # A circumflex can tell two words apart, and is often left out.
        exact = [each for each in alike if spelling in map(self._lower, each.lemma_names())]
        for found in (exact, alike):
            if any(sense.synset.pos in word_classes for sense in found):
                return found
        return []

    def sense_named(self, name: str) -> _Sense | None:
        word = fold(name.rsplit(".", 2)[0].replace("_", " "))
        for sense in self._by_word.get(word, ()):
            if name in (_name(literal, sense.synset.pos) for literal in sense.synset.literals):
                return sense
        return None

    def derived_forms(self, word: str, word_classes: str) -> Iterator[str]:
        for sense in self.senses(word, word_classes):
            for key in sense.synset.related("DERIVATION_RELATED"):
                yield from self._by_id[key].lemma_names()

    def taxonomy(self, word_class: str) -> Taxonomy:
        """One tree for all classes, in which a sense has only its first parent.

        A sense with no parent hangs from the main top, and one more level stands above that.
        """
        senses = list(self._by_id.values())
        [(top, _)] = Counter(map(_top, senses)).most_common(1)
        parents = [[(sense.parents or [top])[0].number] for sense in senses]
        parents[top.number] = [len(senses)]
        return Taxonomy(list(range(len(senses) + 1)), [*self._by_id, ""], [*parents, []])

    def _link(self, sense: _Sense, below: tuple[_Sense, ...], depths: dict[_Sense, int]) -> int:
        """Give the sense each parent that closes no loop, and return its depth."""
        if len(below) > _DEEPEST:
            return len(below)
        if sense not in depths:
            path = (*below, sense)
            keys = sense.synset.related("HYPERNYM", "INSTANCE_HYPERNYM")
            sense.parents = [each for key in keys if (each := self._by_id[key]) not in path]
            theirs = (self._link(parent, path, depths) for parent in sense.parents)
            depths[sense] = max(theirs, default=0) + 1
        return depths[sense]


def _top(sense: _Sense) -> _Sense:
    return _top(sense.parents[0]) if sense.parents else sense


def _name(literal: Literal, pos: str) -> str:
    return f"{literal.name.replace(' ', '_')}.{pos}.{literal.sense:02}"
