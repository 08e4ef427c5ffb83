"""What marks a language in writing. Each morphology package has a `signs.py` with its `SIGNS`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from pathlib import Path

DEFAULT_LANGUAGE = "en"
"""Its model comes with osimlint, and gets the text that no other language claims."""
OTHER_LANGUAGE = "und"
"""Stands for every language that osimlint has no model for. It is "undetermined" in BCP 47."""

_MORPHOLOGY = Path(__file__).parent.parent / "lexicon" / "morphology"


@dataclass(frozen=True)
class Signs:
    name: str
    code_page: int
    """The one that Windows saves this language in, when not in Unicode."""
    words: frozenset[str]
    """Very common words that other languages seldom have."""
    shapes: Mapping[str, float]
    """Patterns to search a lower-case word for, each with roughly the log odds that it adds.

    Of those that speak against the language, only the strongest counts.
    """
    small_letters: Mapping[str, str] = field(default_factory=dict)
    """The capitals that have another small letter than Unicode gives them."""


@cache
def known_languages() -> tuple[str, ...]:
    """Their codes, whether or not their packs are installed."""
    return tuple(sorted(file.parent.name for file in _MORPHOLOGY.glob("*/signs.py")))


@cache
def signs_of(language: str) -> Signs:
    signs: Signs = import_module(f"osimlint.lexicon.morphology.{language}.signs").SIGNS
    return signs


def lower_case(text: str, language: str) -> str:
    """The form in which words are the same whatever their case. Accents still tell them apart."""
    if not text.islower():
        for capital, small in signs_of(language).small_letters.items():
            text = text.replace(capital, small)
    # Unicode lowers İ to an i with a second dot, which nobody types.
    return text.casefold().replace("i\u0307", "i")
