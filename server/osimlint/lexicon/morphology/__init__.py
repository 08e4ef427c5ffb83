"""Reduces words to prefixes, roots and suffixes.

Each language is one module of this package, named by its code, that has what `Language` lists.
"""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, cast

from osimlint.errors import OsimlintError
from osimlint.lexicon.morphology.analysis import Analyser, Analysis

if TYPE_CHECKING:
    from osimlint.lexicon.words import Lexicon

__all__ = ["WORDNET", "Analyser", "Analysis", "language_module", "load_analyser", "load_lexicon"]

WORDNET = Path("/usr/share/wordnet")


class Language(Protocol):
    def load(self, model_folder: Path) -> Analyser: ...

    def load_lexicon(self, model_folder: Path) -> Lexicon: ...

    def load_morpholex(self, model_folder: Path, morpholex: Path, wordnet: Path) -> Analyser: ...

    def fold(self, word: str) -> str: ...

    def syllables(self, word: str) -> list[str]: ...


def language_module(language: str) -> Language:
    module = f"{__name__}.{language}"
    if not (len(language) in (2, 3) and language.isalpha() and find_spec(module)):
        raise OsimlintError(f"there is no morphological analyser for the language {language!r}")
    return cast(Language, import_module(module))


def load_analyser(
    model_folder: Path, language: str, morpholex: Path | None = None, wordnet: Path = WORDNET
) -> Analyser:
    """Load the model's analyser or, given a MorphoLex file, the one that the paper builds on it."""
    module = language_module(language)
    if morpholex:
        return module.load_morpholex(model_folder, morpholex, wordnet)
    return module.load(model_folder)


def load_lexicon(model_folder: Path, language: str) -> Lexicon:
    return language_module(language).load_lexicon(model_folder)
