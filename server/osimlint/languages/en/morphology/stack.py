"""The English stack of Ercan and Yıldız (2025): Morphy, then MorphoLex, then shallow affixation."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from osimlint.errors import OsimlintError
from osimlint.languages.data_files import read_lines
from osimlint.languages.en.morphology.analyser import fold
from osimlint.languages.en.morphology.morphy import Morphy
from osimlint.languages.en.morphology.steps import Step, halves
from osimlint.languages.morphology.analysis import Analysis, bare_root, join

# The paper's list of suffixes (Table 26) goes beyond MorphoLex's, mostly for scientific terms.
_MORE_SUFFIXES = """aceae ceae copy cyte cytopenia cytosis ectomy emia geny graph graphy idae iidae
    inism isation ise iser logist logy mia nism oscope oscopy phile ry taceae tidae tology"""
_SHORTEST_BASE = 3
_LONGEST_WORD = 40
_PREFIX, _ROOT, _SUFFIX = map(re.compile, (r"<(\w+)<", r"\(([^()]+)\)", r">(\w+)>"))


def read_morpholex(path: Path) -> dict[str, Analysis]:
    """Read lines of a word, a tab and a segmentation."""
    analyses: dict[str, Analysis] = {}
    for line in read_lines(path):
        word, _, text = fold(line).partition("\t")
        if roots := tuple(_ROOT.findall(text)):
            prefixes, suffixes = tuple(_PREFIX.findall(text)), tuple(_SUFFIX.findall(text))
            analyses[word.strip()] = Analysis(word.strip(), prefixes, roots, suffixes, known=True)
    if not analyses:
        raise OsimlintError(
            f"{path} is not a MorphoLex file: no line has a word, a tab and a segmentation "
            "such as <un<{(break)}>able>"
        )
    return analyses


class Stack:
    fold = staticmethod(fold)

    def __init__(self, morpholex: Mapping[str, Analysis], morphy: Morphy) -> None:
        self._listed = morpholex
        self._morphy = morphy
        self._roots = {root for each in morpholex.values() for root in each.roots}
        self._prefixes = {prefix for each in morpholex.values() for prefix in each.prefixes}
        self._suffixes = {suffix for each in morpholex.values() for suffix in each.suffixes}
        self._suffixes.update(_MORE_SUFFIXES.split())
        self._pool = morphy.lemmas | morpholex.keys() | self._roots
        self._analysed = cache(self._analyse)

    def analyse(self, word: str) -> Analysis:
        return self._analysed(fold(word))

    def detect_roots(self, word: str) -> set[str]:
        """Return the roots by every analysis: the paper would sooner find too many than too few."""
        word = fold(word)
        analysis = self.analyse(word)
        roots = {word, analysis.headword, *analysis.roots}
        if word not in self._listed or analysis.roots == (word,):
            for base in {base for step in self._trials(word) for base in step.bases}:
                roots |= {base, *(self._listed[base].roots if base in self._listed else ())}
        return roots

    def _analyse(self, word: str) -> Analysis:
        listed, is_lemma = self._listed.get(word), word in self._morphy.lemmas
        for lemma, suffix in self._morphy.uninflect(word):
            base = self._listed.get(lemma)
            # MorphoLex leaves inflections out, so it gives a regular form its lemma's entry.
            repeats_lemma = listed and base and listed.units == base.units
            if repeats_lemma or not (is_lemma or (listed and word not in self._morphy.irregular)):
                return join(lemma, (), [self._derived(lemma)], (suffix,))
        return self._derived(word)

    def _derived(self, word: str) -> Analysis:
        if listed := self._listed.get(word):
            return listed
        # One analysis has to be right, so it does without the short bases that match by chance.
        steps = [step for step in self._trials(word) if min(map(len, step.bases)) > _SHORTEST_BASE]
        if word in self._roots or not steps:
            return bare_root(word, known=word in self._pool)
        step = max(steps, key=self._plausibility)
        return replace(step.applied(word, [*map(self._derived, step.bases)]), known=True)

    def _plausibility(self, step: Step) -> tuple[bool, int]:
        return all(base in self._listed for base in step.bases), sum(map(len, step.bases))

    def _trials(self, word: str) -> Iterator[Step]:
        for first, last in halves(word, shortest=1) if len(word) <= _LONGEST_WORD else ():
            if last in self._suffixes:
                if self._is_base(first):
                    yield Step((first,), suffix=last)
            elif first not in self._prefixes and self._is_base(first) and self._is_base(last):
                yield Step((first, last))
            if first in self._prefixes and self._is_base(last):
                yield Step((last,), first)

    def _is_base(self, part: str) -> bool:
        return len(part) >= _SHORTEST_BASE and part in self._pool
