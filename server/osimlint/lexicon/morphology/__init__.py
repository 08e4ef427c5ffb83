"""Reduces words to prefixes, roots and suffixes.

Each language is one module of this package, named by its code, with a `load(model_folder)`.
"""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from osimlint.errors import OsimlintError
from osimlint.lexicon.morphology.analysis import Analyser, Analysis

__all__ = ["Analyser", "Analysis", "load_analyser"]


def load_analyser(model_folder: Path, language: str) -> Analyser:
    module = f"{__name__}.{language}"
    if not (len(language) in (2, 3) and language.isalpha() and find_spec(module)):
        raise OsimlintError(f"there is no morphological analyser for the language {language!r}")
    analyser: Analyser = import_module(module).load(model_folder)
    return analyser
