"""What the analysers of all languages have in common."""

from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True, slots=True)
class Analysis:
    headword: str
    """The folded word without its inflection, in one dialect: `colorist` for `Colourists`."""
    prefixes: tuple[str, ...]
    roots: tuple[str, ...]
    suffixes: tuple[str, ...]
    known: bool
    """Whether every root is one that the analyser knows."""

    @property
    def units(self) -> list[str]:
        marked = zip("-_+", (self.prefixes, self.roots, self.suffixes), strict=True)
        return [mark + unit for mark, units in marked for unit in units]

    def __str__(self) -> str:
        """Write the analysis as Ercan and Yıldız do: `-un_self_conscious+ness`."""
        return "".join(self.units)


def bare_root(word: str, *, known: bool) -> Analysis:
    return Analysis(word, (), (word,), (), known)


def join(
    headword: str, prefixes: tuple[str, ...], parts: list[Analysis], suffixes: tuple[str, ...]
) -> Analysis:
    return Analysis(
        headword,
        prefixes + tuple(prefix for part in parts for prefix in part.prefixes),
        tuple(root for part in parts for root in part.roots),
        tuple(suffix for part in parts for suffix in part.suffixes) + suffixes,
        all(part.known for part in parts),
    )


class Analyser(Protocol):
    def fold(self, word: str) -> str:
        """Return the word without the distinctions, such as case, that the language ignores."""

    def analyse(self, word: str) -> Analysis:
        """Analyse any string. One that cannot be split is its own root."""

    def detect_roots(self, word: str) -> set[str]:
        """Return the roots by which the word is related to any other that has one of them."""
