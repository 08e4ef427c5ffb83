"""Turkish morphology. What a run does not use is imported only when it is called for."""

from pathlib import Path
from typing import TYPE_CHECKING

from osimlint.languages.tr.morphology.letters import fold, syllables

if TYPE_CHECKING:
    from osimlint.languages.morphology.analysis import Analyser
    from osimlint.lexicon.words import Lexicon

__all__ = ["fold", "load", "load_lexicon", "load_morpholex", "syllables"]


def load(model_folder: Path) -> Analyser:
    from osimlint.languages.tr.morphology.analyser import TurkishAnalyser

    return TurkishAnalyser(model_folder, {})


def load_lexicon(model_folder: Path) -> Lexicon:
    from osimlint.languages.tr.morphology.lexicon import StemLexicon

    return StemLexicon(model_folder)


def load_morpholex(model_folder: Path, morpholex: Path, wordnet: Path) -> Analyser:
    from osimlint.languages.tr.morphology.analyser import TurkishAnalyser, read_morpholex

    return TurkishAnalyser(model_folder, read_morpholex(morpholex))
