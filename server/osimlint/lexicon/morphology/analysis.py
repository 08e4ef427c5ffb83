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

    def __str__(self) -> str:
        """Write the analysis as Ercan and Yıldız do: `-un_self_conscious+ness`."""
        marked = zip("-_+", (self.prefixes, self.roots, self.suffixes), strict=True)
        return "".join(mark + unit for mark, units in marked for unit in units)


class Analyser(Protocol):
    def fold(self, word: str) -> str:
        """Return the word without the distinctions, such as case, that the language ignores."""

    def analyse(self, word: str) -> Analysis:
        """Analyse any string. One that cannot be split is its own root."""
