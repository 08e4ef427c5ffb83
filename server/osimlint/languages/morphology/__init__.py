"""Reduces words to prefixes, roots and suffixes.

Each language has a `morphology` package with the functions that `Morphology` lists.
"""

from pathlib import Path
from typing import TYPE_CHECKING, Protocol, cast

from osimlint.languages.morphology.analysis import Analyser, Analysis
from osimlint.languages.profile import language_part

if TYPE_CHECKING:
    from osimlint.lexicon.words import Lexicon

__all__ = ["WORDNET", "Analyser", "Analysis", "load_analyser", "load_lexicon", "morphology_of"]

WORDNET = Path("/usr/share/wordnet")


class Morphology(Protocol):
    def load(self, model_folder: Path) -> Analyser: ...

    def load_lexicon(self, model_folder: Path) -> Lexicon: ...

    def load_morpholex(self, model_folder: Path, morpholex: Path, wordnet: Path) -> Analyser: ...

    def fold(self, word: str) -> str: ...

    def syllables(self, word: str) -> list[str]: ...


def morphology_of(language: str) -> Morphology:
    return cast(Morphology, language_part(language, "morphology"))


def load_analyser(
    model_folder: Path, language: str, morpholex: Path | None = None, wordnet: Path = WORDNET
) -> Analyser:
    """Load the model's analyser or, given a MorphoLex file, the one that the paper builds on it."""
    module = morphology_of(language)
    if morpholex:
        return module.load_morpholex(model_folder, morpholex, wordnet)
    return module.load(model_folder)


def load_lexicon(model_folder: Path, language: str) -> Lexicon:
    return morphology_of(language).load_lexicon(model_folder)
