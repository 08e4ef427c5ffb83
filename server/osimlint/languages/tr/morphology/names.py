"""Proper names as roots. Without them, `kanada` would be a form of `kanat`."""

import re
from dataclasses import replace
from pathlib import Path

from osimlint.languages.morphology.analysis import Analysis, bare_root
from osimlint.languages.morphology.sorted_table import SortedTable
from osimlint.languages.tr.morphology.grammar import endings
from osimlint.languages.tr.morphology.inflection import Ending, Stem, inflect, last_vowel, spell_out
from osimlint.languages.tr.morphology.letters import skeleton
from osimlint.languages.tr.morphology.parser import LONGEST_WORD

NAMES_FILE = "names.tsv"
_SHORTEST_BASE = 4
_PEOPLES: set[Ending] = {("CA",), ("lH",), ("lAr",), ("CH",), ("lHk",)}  # Macarca, Konyalı
_PLACE_OR_CREED = re.compile(r"(.{3,})(istan|izm|ist)")


class Names:
    def __init__(self, folder: Path) -> None:
        self._table = SortedTable(folder / NAMES_FILE)

    def __contains__(self, word: str) -> bool:
        return self._table.get(word) is not None

    def analyse(self, name: str) -> Analysis:
        if parts := _PLACE_OR_CREED.fullmatch(name):
            return Analysis(name, (), (parts[1],), (parts[2],), known=True)
        return self.with_ending(name, _PEOPLES) or bare_root(name, known=True)

    def with_ending(self, word: str, only: set[Ending] | None = None) -> Analysis | None:
        """Words such as `çorumlular` have no apostrophe after their name."""
        for size in range(min(len(word), LONGEST_WORD) - 1, _SHORTEST_BASE - 1, -1):
            if (name := word[:size]) in self and (harmony := last_vowel(name)):
                stem = Stem(name, "noun", name, name, harmony)
                for ending in endings(stem.kind, skeleton(word[size:LONGEST_WORD])):
                    if inflect(stem, ending) == word and (only is None or ending in only):
                        base = self.analyse(name)
                        return replace(base, suffixes=base.suffixes + spell_out(stem, ending))
        return None
