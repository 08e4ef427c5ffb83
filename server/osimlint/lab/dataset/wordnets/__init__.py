"""What the stages ask of a wordnet, and its reader. Word classes are strings of n and v."""

from collections.abc import Hashable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol, Self

from osimlint.errors import OsimlintError


class Sense(Hashable, Protocol):
    """The part of NLTK's synset that is used."""

    def name(self) -> str:
        """Return a name such as animal.n.01."""

    def offset(self) -> int:
        """Return a number that no other sense of its word class has."""

    def lemma_names(self) -> list[str]: ...

    def definition(self) -> str: ...

    def hypernym_paths(self) -> list[list[Self]]:
        """Return each way from a top down to this sense."""

    def min_depth(self) -> int: ...


class Taxonomy(NamedTuple):
    """A row for each sense that a word of one class can have, with no loop among the parents."""

    offsets: list[int]
    names: list[str]
    """These only settle ties."""
    parents: list[list[int]]
    """The rows directly above each."""


class Wordnet(Protocol):
    has_information_content: bool
    """Whether a file such as ic-brown.dat counts its senses."""

    def single_words(self, word_classes: str | None = None) -> set[str]:
        """Return the lemmas in lower case, but for phrases."""

    def senses(self, word: str, word_classes: str) -> Sequence[Sense]: ...

    def sense_named(self, name: str) -> Sense | None: ...

    def derived_forms(self, word: str, word_classes: str) -> Iterable[str]:
        """Yield the words that are linked by derivation to the word or to a synonym of it."""

    def taxonomy(self, word_class: str) -> Taxonomy: ...


def load_wordnet(path: Path, language: str) -> Wordnet:
    """Read a folder as Princeton's database, and a file as KeNet."""
    # NLTK takes a second to import, and not all who use the interface read a wordnet.
    from osimlint.lab.dataset.wordnets.kenet import Kenet
    from osimlint.lab.dataset.wordnets.princeton import Princeton

    is_file = path.is_file() or ".xml" in path.suffixes
    reader, others = (Kenet, Princeton) if is_file else (Princeton, Kenet)
    if reader.language != language:
        raise OsimlintError(
            f"--wordnet {path} is not a wordnet of the language {language!r}: "
            + "; ".join(f"for {each.language!r}, pass {each.source}" for each in (others, reader))
        )
    return reader(path)
