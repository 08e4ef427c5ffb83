"""The English analyser: compiled steps for dictionary words, productive rules for the rest."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from osimlint.languages.en.morphology.affixes import (
    CHANGED_BEFORE_NOT,
    CLITICS,
    FIRST_FORMS,
    PARTICLES,
    PREFIXES,
    Trust,
)
from osimlint.languages.en.morphology.steps import (
    Step,
    derivations,
    halves,
    inflections,
    strip_prefixes,
)
from osimlint.languages.morphology.analysis import Analysis, bare_root, join
from osimlint.languages.morphology.sorted_table import SortedTable

TABLE_FILE = "morphology.tsv"
# In the table, beside the word classes: the word opens, or closes, several known compounds.
OPENS_COMPOUNDS, CLOSES_COMPOUNDS = "<", ">"

_HYPHENS = re.compile(r"[-‐‑–\s]+")
_ACCENTS = re.compile("[\u0300-\u036f]")
# The letter by which -ise and -ize differ, in any word built on such a verb.
_S_OR_Z = re.compile(r"(?<=...[iy])[sz](?=e|ing|a[bt])")
_BUILT_ON_IZE = re.compile(r".{3,}iz(?:ed|er|ing|ation|able)s?")
_MOST_GUESSED_STEPS = 3
_LONGEST_GUESSED_WORD = 40
_CACHED_WORDS = 1 << 16


class _Entry(NamedTuple):
    classes: str
    analysis: Analysis


def fold(word: str) -> str:
    if word.isascii():
        return word.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", word).lower()).replace("’", "'")


def inflected_classes(suffix: str) -> str:
    """An inflected word takes no more suffixes, unless as a participle: knowingly."""
    return "a" if suffix in ("ed", "ing") else ""


class EnglishAnalyser:
    fold = staticmethod(fold)

    def __init__(self, table: SortedTable) -> None:
        self._table = table
        self._listed = lru_cache(_CACHED_WORDS)(self._look_up)

    def analyse(self, word: str) -> Analysis:
        word = fold(word)
        if entry := self._listed(word):
            return entry.analysis
        parts = [part for part in _HYPHENS.split(word) if part]
        if len(parts) > 1:
            return self._hyphenated(parts)
        return self._solid(parts[0] if parts else word)

    def detect_roots(self, word: str) -> set[str]:
        return set(self.analyse(word).roots)

    def _hyphenated(self, parts: list[str]) -> Analysis:
        prefixes = []
        while len(parts) > 1 and parts[0] in PREFIXES and self._is_only_a_prefix(parts[0]):
            prefixes.append(parts.pop(0))
        analyses = [self._solid(part) for part in parts]
        headword = "-".join([*prefixes, *parts[:-1], analyses[-1].headword])
        return join(headword, tuple(prefixes), analyses, ())

    def _is_only_a_prefix(self, part: str) -> bool:
        return PREFIXES[part] >= Trust.PRODUCTIVE or self._listed(part) is None

    def _solid(self, word: str) -> Analysis:
        host, apostrophe, ending = word.rpartition("'")
        if ending == "t" and len(host) > 1 and host.endswith("n"):
            host, clitic = CHANGED_BEFORE_NOT.get(host[:-1], host[:-1]), "n't"
        elif host and (ending in CLITICS or not ending):
            clitic = apostrophe + ending
        else:
            return self._plain(word)
        analysis = self._plain(host)
        return join(analysis.headword, (), [analysis], (clitic,))

    def _plain(self, word: str) -> Analysis:
        entry = self._listed(word) or self._guess(word)
        return entry.analysis if entry else bare_root(word, known=False)

    def _guess(self, word: str) -> _Entry | None:
        if not word.isalpha() or len(word) > _LONGEST_GUESSED_WORD:
            return None
        # Fewest steps first: the simplest account of a word is the likeliest.
        guesses = (self._guesses(word, steps) for steps in range(_MOST_GUESSED_STEPS))
        return next(chain.from_iterable(guesses), None)

    def _look_up(self, word: str) -> _Entry | None:
        if (fields := self._table.get(word)) is None:
            # Word lists often have only one of tokenise and tokenize.
            other = _S_OR_Z.sub(lambda found: "z" if found[0] == "s" else "s", word)
            return self._listed(other) if other != word and self._table.get(other) else None
        classes, text = fields
        if not text:
            # The table leaves tokenizer whole if its verb is unlisted, or much rarer than it.
            guess = self._guess(word) if _BUILT_ON_IZE.fullmatch(word) else None
            return _Entry(classes, guess.analysis if guess else bare_root(word, known=True))
        step = Step.parse(text)
        bases = [
            bare_root(base, known=True) if base in step.bound else self._plain(base)
            for base in step.bases
        ]
        return _Entry(classes, step.applied(word, bases))

    def _find(self, word: str, steps: int) -> _Entry | None:
        if entry := self._listed(word):
            return entry
        return next(self._guesses(word, steps - 1), None) if steps else None

    def _guesses(self, word: str, steps: int) -> Iterator[_Entry]:
        for index in (inflections, derivations):
            for base, suffix in index.strip(word):
                if suffix.trust < Trust.PRODUCTIVE or len(base) < 3:
                    continue
                entry = self._find(base, steps)
                if not entry or set(suffix.attaches_to).isdisjoint(entry.classes):
                    continue
                step = Step((base,), suffix=suffix.name, inflects=index is inflections)
                classes = inflected_classes(suffix.name) if step.inflects else suffix.makes
                yield _Entry(classes, step.applied(word, [entry.analysis]))
        for prefix, base in strip_prefixes(word):
            productive = PREFIXES[prefix] >= Trust.PRODUCTIVE and len(base) > 3
            if productive and (entry := self._find(base, steps)):
                yield _Entry(entry.classes, Step((base,), prefix).applied(word, [entry.analysis]))
        for first, last in halves(word, shortest=3):
            if entry := self._compound(word, first, last):
                yield entry

    def _compound(self, word: str, first: str, last: str) -> _Entry | None:
        if not (head := self._listed(last)):
            return None
        if first in FIRST_FORMS and len(last) > 3:
            modifier = bare_root(first, known=True)
        elif (entry := self._listed(first)) and (
            (first in PARTICLES and len(last) > 3)
            or (OPENS_COMPOUNDS in entry.classes and CLOSES_COMPOUNDS in head.classes)
        ):
            modifier = entry.analysis
        else:
            return None
        return _Entry(head.classes, Step((first, last)).applied(word, [modifier, head.analysis]))
