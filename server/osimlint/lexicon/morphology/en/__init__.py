"""English morphology."""

from pathlib import Path

from osimlint.lexicon.morphology.en.analyser import TABLE_FILE, EnglishAnalyser
from osimlint.lexicon.morphology.sorted_table import SortedTable


def load(model_folder: Path) -> EnglishAnalyser:
    return EnglishAnalyser(SortedTable(model_folder / TABLE_FILE))
