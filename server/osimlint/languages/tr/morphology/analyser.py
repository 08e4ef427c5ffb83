"""Reduces a Turkish word to its prefixes, atomic roots and meta-suffixes."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from pathlib import Path

from osimlint.errors import OsimlintError
from osimlint.languages.data_files import read_lines
from osimlint.languages.morphology.analysis import Analysis, bare_root, join
from osimlint.languages.tr.morphology.affixes import ATOMS, LOAN_SUFFIXES, PREFIXES
from osimlint.languages.tr.morphology.derivation import Deriver, Parts
from osimlint.languages.tr.morphology.grammar import PRODUCTIVE, endings
from osimlint.languages.tr.morphology.inflection import spell_out
from osimlint.languages.tr.morphology.letters import fold, skeleton
from osimlint.languages.tr.morphology.names import Names
from osimlint.languages.tr.morphology.parser import LONGEST_WORD, Parse, Parser

_MAKERS = {(suffix,) for suffix in PRODUCTIVE["noun"]}
_NAME_COUNT = 3  # A parse that is expected less often than this gives way to a name.
_SEPARATOR = re.compile(r"[-\s]+")


def read_morpholex(path: Path) -> dict[str, list[str]]:
    rows = (line.split() for line in read_lines(path))
    morphemes = {fold(row[0]): row[1].split("+") for row in rows if len(row) == 2}
    if not any(len(parts) > 1 for parts in morphemes.values()):
        raise OsimlintError(
            f"{path} is not a MorphoLex Turkish file: no line has a word, a space and morphemes "
            "such as göz+lHk+CH"
        )
    return morphemes


class TurkishAnalyser:
    """`listed` has ready-made morphemes for some stems, which then take the place of ours."""

    fold = staticmethod(fold)

    def __init__(self, folder: Path, listed: Mapping[str, list[str]]) -> None:
        self._parser = Parser.load(folder)
        self._names = Names(folder)
        self._deriver = Deriver(self._parser)
        self._listed = listed
        self._cached = lru_cache(maxsize=1 << 16)(self._analyse)

    def analyse(self, word: str) -> Analysis:
        return self._cached(fold(word))

    def detect_roots(self, word: str) -> set[str]:
        return set(self.analyse(word).roots)

    def _analyse(self, word: str) -> Analysis:
        if len(parts := [part for part in _SEPARATOR.split(word) if part]) > 1:
            analyses = list(map(self._cached, parts))
            return join("-".join([*parts[:-1], analyses[-1].headword]), (), analyses, ())
        if "'" in word.strip("'"):
            return self._with_apostrophe(*word.split("'", 1))
        parse = self._choose(word)
        if word in self._listed:
            headword = parse.stem.headword if parse else word
            return Analysis(headword, *self._from_list(word), known=True)
        if word in self._names and not (parse and self._outweighs_name(parse)):
            return self._names.analyse(word)
        if parse:
            stem = parse.stem
            is_listed = stem.plain in self._listed
            own = self._from_list(stem.plain) if is_listed else self._deriver.parts(stem)
            suffixes = own.suffixes + spell_out(stem, parse.ending)
            return Analysis(stem.headword, own.prefixes, own.roots, suffixes, known=True)
        return self._names.with_ending(word) or self._unlisted(word)

    def _unlisted(self, word: str) -> Analysis:
        if len(word) > LONGEST_WORD or not (parts := self._deriver.unlisted(word)):
            return bare_root(word, known=False)
        return Analysis(word, *parts, known=all(map(self._parser.parses, parts.roots)))

    def _outweighs_name(self, parse: Parse) -> bool:
        return not parse.ending or parse.ending[:1] in _MAKERS or parse.uses >= _NAME_COUNT

    def _choose(self, word: str) -> Parse | None:
        """With no sentence to go by, a word that the dictionary lists is taken to be that word."""
        parses = self._parser.parses(word)
        if not parses:
            return None
        listed = (parse for parse in parses if word in (parse.stem.headword, parse.stem.plain))
        atoms = (
            parse for parse in parses if parse.stem.plain in ATOMS and parse.ending[:1] in _MAKERS
        )
        return next(chain(listed, atoms, parses))

    def _with_apostrophe(self, name: str, letters: str) -> Analysis:
        """A name's suffixes follow its sound, which its spelling may not show: `Bordeaux'da`."""
        base = self._cached(name)
        if base.headword != name:
            base = bare_root(name, known=False)
        found = endings("noun", skeleton(letters)) if len(letters) <= LONGEST_WORD else ()
        ending = max(found, key=lambda each: self._parser.chance("noun", each), default=(letters,))
        return replace(base, suffixes=base.suffixes + ending)

    def _from_list(self, word: str) -> Parts:
        """The list does not mark which of its morphemes are roots, so the dictionary decides."""
        morphemes = self._listed[word]
        prefixes = tuple(morphemes[:1]) if morphemes[0] in PREFIXES and morphemes[1:] else ()
        first, *others = morphemes[len(prefixes) :]
        roots = [each for each in others if self._is_root(each)]
        suffixes = tuple(each for each in others if each not in roots)
        return Parts(prefixes, tuple(map(fold, [first, *roots])), suffixes)

    def _is_root(self, morpheme: str) -> bool:
        is_plain = morpheme.islower() and morpheme not in LOAN_SUFFIXES and len(morpheme) > 1
        return is_plain and any(not parse.ending for parse in self._parser.parses(morpheme))
