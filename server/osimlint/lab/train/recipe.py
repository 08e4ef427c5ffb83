"""What training needs to know about each language: its folder's `recipe` package has one."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from osimlint.languages.profile import language_part
from osimlint.lexicon.error_model import ErrorTables


@dataclass(frozen=True)
class BuildContext:
    """What the lexicon and space stages work with. A language uses the resources that it needs."""

    shards: list[Path]
    out: Path
    work: Path
    wordnet: Path
    word_lists: list[Path]
    seed: int
    threads: int
    sentence_encoder: str | None = None


@dataclass(frozen=True)
class LanguageRecipe:
    build_lexicon: Callable[[BuildContext], None]
    build_space: Callable[[BuildContext], None]
    encoder: str
    adapter_units: int
    """With none, the whole encoder is fine-tuned. A small corpus would only make it worse."""
    error_type_power: float
    """Under 1, the loose kinds of slip get more of the practice."""
    injected: dict[str, int]
    """How many errors of each kind calibration injects into a million words."""
    suspect_rate: float
    """Words per 10,000 that pass the early exit."""
    candidate_rate: float
    """Groups of edits per 10,000 words that the language model scores."""
    false_alarm_rates: dict[str, float]
    """Per 10,000 clean words, at each sensitivity."""
    fix_margin: float
    """In log odds, from the threshold for low sensitivity to that for automatic fixes."""
    ranker_decay: float = 28
    undiacritised_share: float = 0
    """Of calibration's documents, which stand for text that was typed without diacritics."""
    mined_times: int = 3
    """Hard negatives come from so many times the text that the tagger is trained on."""
    language_model: str | None = None
    """With none, the tagger's own encoder fills masks, which takes adapters."""
    with_lists: Callable[[ErrorTables, BuildContext], ErrorTables] | None = None
    """Adds what is known of the language's errors without corrections."""


def language_recipe(language: str) -> LanguageRecipe:
    recipe: LanguageRecipe = language_part(language, "recipe").RECIPE
    return recipe
