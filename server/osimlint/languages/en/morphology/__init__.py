"""English morphology. What linting does not use is imported only when it is called for."""

from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from osimlint.languages.en.morphology.analyser import TABLE_FILE, EnglishAnalyser, fold
from osimlint.languages.morphology.analysis import Analyser
from osimlint.languages.morphology.sorted_table import SortedTable

if TYPE_CHECKING:
    from osimlint.lexicon.words import Lexicon

__all__ = ["fold", "load", "load_lexicon", "load_morpholex", "syllables"]


def load(model_folder: Path) -> Analyser:
    return EnglishAnalyser(SortedTable(model_folder / TABLE_FILE))


def load_lexicon(model_folder: Path) -> Lexicon:
    from osimlint.lexicon.words import Lexicon

    return Lexicon(model_folder)


def load_morpholex(model_folder: Path, morpholex: Path, wordnet: Path) -> Analyser:
    from osimlint.languages.en.morphology.morphy import Morphy
    from osimlint.languages.en.morphology.stack import Stack, read_morpholex

    return Stack(read_morpholex(morpholex), Morphy(wordnet))


def syllables(word: str) -> list[str]:
    from pyphen import Pyphen

    # The American patterns cut at spoken syllables, and the British ones at morphemes.
    cuts = [0, *Pyphen(lang="en_US").positions(word), len(word)]
    return [word[start:end] for start, end in pairwise(cuts)]
