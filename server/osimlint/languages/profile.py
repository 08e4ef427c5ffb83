"""How a language is recognised, encoded and cased. Each has a `profile.py` with its `PROFILE`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from types import ModuleType

from osimlint.errors import OsimlintError
from osimlint.prose.block import normalise

DEFAULT_LANGUAGE = "en"
"""Its model comes with osimlint, and gets the text that no other language claims."""
OTHER_LANGUAGE = "und"
"""Stands for every language that osimlint has no model for. It is "undetermined" in BCP 47."""


@dataclass(frozen=True)
class LanguageProfile:
    name: str
    code_page: str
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
    return tuple(sorted(file.parent.name for file in Path(__file__).parent.glob("*/profile.py")))


@cache
def profile_of(language: str) -> LanguageProfile:
    profile: LanguageProfile = language_part(language, "profile").PROFILE
    return profile


def language_part(language: str, part: str) -> ModuleType:
    """Import `profile`, `morphology` or `recipe` from a language's folder."""
    if language not in known_languages():
        known = ", ".join(known_languages())
        raise OsimlintError(f"there is no language {language!r}; the languages are {known}")
    return import_module(f"osimlint.languages.{language}.{part}")


def language_file(language: str, name: str) -> Path:
    return Path(__file__).parent / language / name


def code_pages() -> list[str]:
    """The default language's comes first."""
    return [profile_of(code).code_page for code in (DEFAULT_LANGUAGE, *known_languages())]


def lower_case(text: str, language: str) -> str:
    """The form in which words are the same whatever their case. Accents still tell them apart."""
    if not text.islower():
        for capital, small in profile_of(language).small_letters.items():
            text = text.replace(capital, small)
    # Unicode lowers İ to an i with a second dot, which nobody types.
    return text.casefold().replace("i\u0307", "i")


def with_capital(text: str, language: str) -> str:
    """Only the first letter changes."""
    capitals = {small: capital for capital, small in profile_of(language).small_letters.items()}
    return capitals.get(text[0], text[0].upper()) + text[1:]


def word_key(word: str, language: str) -> str:
    """The form in which a word is compared with the allowed ones."""
    return lower_case(normalise(word), language)


@cache
def word_key_in(language: str) -> Callable[[str], str]:
    """The same function each time, so that its results can be cached."""
    return partial(word_key, language=language)
