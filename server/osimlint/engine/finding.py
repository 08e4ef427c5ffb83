"""A word or phrase that looks like a slip, placed in its source."""

from dataclasses import dataclass

from osimlint.codes import WORDINGS, Code
from osimlint.languages.profile import word_key
from osimlint.prose.cells import CellPlace


@dataclass(frozen=True)
class Finding:
    """Offsets count code points from 0, lines and columns from 1. Ends are exclusive."""

    word: str
    """One word, or several with single spaces between them."""
    suggestions: tuple[str, ...]
    """Best first, in the word's case and apostrophe style."""
    code: Code
    confidence: float
    start: int
    end: int
    line: int
    column: int
    end_line: int
    end_column: int
    """On `end_line`, which is a later one where a phrase is wrapped."""
    context: str
    """The word among its nearest neighbours, whatever the markup and wrapping."""
    replaceable: bool
    """Whether a suggestion can take the place of `start` to `end` and leave the markup whole."""
    fixable: bool
    """Whether it is replaceable, and sure enough to be replaced without asking."""
    language: str
    """The code of the language that it was read in."""
    cell: CellPlace | None = None
    """Its place in a notebook. The other positions are those in the notebook's JSON."""
    heading: str | None = None
    sentence: str | None = None
    """These two lead to it in a word processor, where the number of a paragraph does not."""

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end

    @property
    def pair(self) -> tuple[str, str]:
        """The word and its first suggestion, as allow lists have them."""
        return word_key(self.word, self.language), word_key(self.suggestions[0], self.language)

    @property
    def position(self) -> str:
        """As a report gives it after the file's name."""
        if self.cell:
            return f"cell {self.cell.number}:{self.cell.line}:{self.cell.column}"
        return f"{self.line}:{self.column}"

    @property
    def whereabouts(self) -> str:
        """What a report adds to the message, if anything."""
        under = f'under "{self.heading}", ' if self.heading else ""
        return f' ({under}in "{self.sentence}")' if self.sentence else ""

    @property
    def message(self) -> str:
        return f"{self.word} {WORDINGS[self.code].message}; did you mean {self.suggestions[0]}?"
