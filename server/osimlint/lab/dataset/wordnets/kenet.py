"""KeNet, the Turkish wordnet, with the loops in its hierarchy cut."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from osimlint.errors import OsimlintError
from osimlint.lab.dataset.case import lower_caser
from osimlint.lab.dataset.wordnets.interface import Taxonomy
from osimlint.lab.kenet import Literal, Synset, read_kenet
from osimlint.lexicon.morphology import language_module

_DEEPEST = 100  # KeNet has 17 levels.


@dataclass(eq=False, slots=True)
class _Sense:
    synset: Synset
    number: int
    parents: list["_Sense"] = field(default_factory=list)

    def name(self) -> str:
        return _name(self.synset.literals[0], self.synset.pos)

    def offset(self) -> int:
        return self.number

    def lemma_names(self) -> list[str]:
        return [literal.name for literal in self.synset.literals]

    def definition(self) -> str:
        return self.synset.definition

    def hypernym_paths(self) -> list[list["_Sense"]]:
        above = [path for parent in self.parents for path in parent.hypernym_paths()]
        return [[*path, self] for path in above or [[]]]

    def min_depth(self) -> int:
        return min((parent.min_depth() + 1 for parent in self.parents), default=0)


class Kenet:
    language = "tr"
    source = "KeNet's file turkish_wordnet.xml"
    has_information_content = False

    def __init__(self, path: Path) -> None:
        self._fold = language_module(self.language).fold
        self._lower = lower_caser(self.language)
        synsets = read_kenet(path).values()
        self._by_id = {synset.id: _Sense(synset, number) for number, synset in enumerate(synsets)}
        self._by_word: dict[str, list[_Sense]] = defaultdict(list)
        for sense in self._by_id.values():
            for word in dict.fromkeys(map(self._fold, sense.lemma_names())):
                self._by_word[word].append(sense)
        depths: dict[_Sense, int] = {}
        for sense in self._by_id.values():
            if self._link(sense, (), depths) > _DEEPEST:
                raise OsimlintError(f"{path}: the hierarchy is over {_DEEPEST} levels deep")

    def single_words(self, word_classes: str | None = None) -> set[str]:
        senses = self._of_class(self._by_id.values(), word_classes)
        names = (name for sense in senses for name in sense.lemma_names() if " " not in name)
        return set(map(self._lower, names))

    def senses(self, word: str, word_classes: str) -> list[_Sense]:
        """A circumflex can tell two words apart, so those spelt as given come before the rest."""
        found = self._of_class(self._by_word.get(self._fold(word), ()), word_classes)
        spelling = self._lower(word)
        return [each for each in found if spelling in map(self._lower, each.lemma_names())] or found

    def sense_named(self, name: str) -> _Sense | None:
        word = self._fold(name.rsplit(".", 2)[0].replace("_", " "))
        for sense in self._by_word.get(word, ()):
            if name in (_name(literal, sense.synset.pos) for literal in sense.synset.literals):
                return sense
        return None

    def derived_forms(self, word: str, word_classes: str) -> Iterator[str]:
        for sense in self.senses(word, word_classes):
            for key in sense.synset.related("DERIVATION_RELATED"):
                yield from self._by_id[key].lemma_names()

    def taxonomy(self, word_class: str) -> Taxonomy:
        """A sense has only its first parent, and one more level stands above the tops.

        That is how the published Turkish scores come out.
        """
        senses = self._of_class(self._by_id.values(), word_class)
        rows = {sense: row for row, sense in enumerate(senses)}
        parents = [[rows[sense.parents[0]] if sense.parents else len(rows)] for sense in senses]
        return Taxonomy(
            [*(sense.number for sense in senses), -1],
            [*(sense.synset.id for sense in senses), ""],
            [*parents, []],
        )

    def _link(self, sense: _Sense, below: tuple[_Sense, ...], depths: dict[_Sense, int]) -> int:
        """Give the sense each parent of its class that closes no loop, and return its depth."""
        if len(below) > _DEEPEST:
            return len(below)
        if sense not in depths:
            path = (*below, sense)
            keys = sense.synset.related("HYPERNYM", "INSTANCE_HYPERNYM")
            above = self._of_class((self._by_id[key] for key in keys), sense.synset.pos)
            sense.parents = [each for each in above if each not in path]
            theirs = (self._link(parent, path, depths) for parent in sense.parents)
            depths[sense] = max(theirs, default=0) + 1
        return depths[sense]

    @staticmethod
    def _of_class(senses: Iterable[_Sense], word_classes: str | None) -> list[_Sense]:
        if word_classes is None:
            return list(senses)
        wanted = set(word_classes)
        return [sense for sense in senses if sense.synset.pos in wanted]


def _name(literal: Literal, pos: str) -> str:
    return f"{literal.name.replace(' ', '_')}.{pos}.{literal.sense:02}"
