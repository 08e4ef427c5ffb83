"""A lexicon of stems. Look-alikes are found between stems, and then given the word's ending."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from osimlint.languages.tr.morphology import letters
from osimlint.languages.tr.morphology.circumflex import with_circumflex, with_u_umlaut
from osimlint.languages.tr.morphology.clitics import TurkishClitics
from osimlint.languages.tr.morphology.grammar import allows
from osimlint.languages.tr.morphology.inflection import Stem, inflect
from osimlint.languages.tr.morphology.parser import Parse, Parser
from osimlint.lexicon.error_types import ERROR_TYPE_ODDS, ErrorType, shared_start
from osimlint.lexicon.search import Lookalikes
from osimlint.lexicon.words import RAREST_COUNT, UNKNOWN, Forms, Lexicon

FORMS_FILE, FORM_COUNTS_FILE = "forms.txt", "form-counts.npy"
_MOST_LOOKALIKES = 64
_MOST_PARSES = 4
_PLAUSIBLE = 0.01  # Of the likeliest parse.
_MOST_UNSEEN = 0.5  # The highest count for a form that the corpus lacks.
_ATTESTED = 1  # Below this count, a variant's likeness is mostly chance.
_LOG_ODDS = (np.log(ERROR_TYPE_ODDS) / 2).tolist()


class _Lookalikes(NamedTuple):
    lookalikes: Lookalikes
    forms: Forms
    spellings: list[str]


class StemLexicon(Lexicon):
    """All forms of a stem share its id. `forms` lists those that the corpus has."""

    fold = staticmethod(letters.fold)
    capitalise = staticmethod(letters.capitalise)
    without_diacritics = staticmethod(letters.skeleton)

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._parser = Parser.load(folder)
        self.clitics = TurkishClitics(self._parser)
        self.forms = (folder / FORMS_FILE).read_text(encoding="utf-8").split()
        self.form_counts = np.load(folder / FORM_COUNTS_FILE)
        self._form_numbers = dict(zip(self.forms, range(len(self.forms)), strict=True))
        self._stems: list[list[Stem]] = [[] for _ in self.words]
        for stem in self._parser.counts:
            self._stems[self.ids[stem.headword]].append(stem)
        self._lookalikes_of = lru_cache(maxsize=4096)(self._find_lookalikes)
        self._spelling_counts = lru_cache(maxsize=1 << 15)(self._count_spellings)

    def add_lookalikes(self, added: Mapping[str, Mapping[str, int]]) -> None:
        super().add_lookalikes(added)
        self._lookalikes_of.cache_clear()

    def in_place_of(self, written: str, meant: str, *, is_title: bool = False) -> str:
        """Where only a space changes, the letters keep their case and their circumflexes."""
        if " " not in written + meant:
            return self.match_case(meant, written)
        kept = shared_start(self.fold(written), meant)
        return written[:kept] + meant[kept:]

    def spellings(self, suggestion: str) -> list[str]:
        if (word := self.fold(suggestion))[1:] != suggestion[1:]:
            return [suggestion]
        marked = with_circumflex(word, self._parser.parses(word))
        return [self.match_case(each, suggestion) for each in marked]

    def diacritic_variant(self, word: str) -> str | None:
        others = (x.spelling for x in self._parser.diacritic_variants(word) if x.spelling != word)
        best = max(others, key=self.count_of, default=None)
        return best if best and self.count_of(best) >= _ATTESTED else None

    def spelling_counts(self, words: Sequence[str], ids: NDArray[np.intp]) -> NDArray[Any]:
        return np.array(list(map(self._spelling_counts, words))).reshape(-1, 2).T

    def id_of(self, word: str) -> int:
        parses = self._parser.parses(word.partition("'")[0])
        return self.ids.get(parses[0].stem.headword if parses else word, UNKNOWN)

    def entry_of(self, word: str) -> str:
        parses = self._parser.parses(word)
        return parses[0].stem.headword if parses else word

    def count_of(self, word: str) -> float:
        parses = self._parser.parses(word)
        return max(self._count(word, parses[0].uses), RAREST_COUNT) if parses else 0

    def lookalikes(self, word: str) -> Lookalikes:
        return self._lookalikes_of(word).lookalikes

    def lookalike_forms(self, word: str) -> Forms:
        return self._lookalikes_of(word).forms

    def spell(self, word: str, index: int, candidate: int) -> str:
        return self._lookalikes_of(word).spellings[index]

    def index_of(self, word: str, meant: str) -> int | None:
        spellings = self._lookalikes_of(word).spellings
        return spellings.index(meant) if meant in spellings else None

    def respell(self, word: str, other: int) -> str | None:
        parses = self._parser.parses(word)
        stem = self._stem_for(other, parses[0]) if parses else None
        return stem and inflect(stem, parses[0].ending)

    def _count_spellings(self, word: str) -> tuple[float, float]:
        return self.count_of(word), self.count_of(self.diacritic_variant(word) or "")

    def _find_lookalikes(self, word: str) -> _Lookalikes:
        found: dict[str, tuple[float, int, int, float]] = {}
        for parse, word_id, error_type, plausibility in self._candidates(word):
            count = self._count(parse.spelling, parse.uses)
            score = _LOG_ODDS[error_type] + math.log(count * plausibility) / 2
            if parse.spelling not in found or score > found[parse.spelling][0]:
                found[parse.spelling] = score, word_id, error_type, count
        found.pop(word, None)
        found.pop(with_u_umlaut(word, self._parser.parses(word)), None)
        spellings = sorted(found, key=found.__getitem__, reverse=True)[:_MOST_LOOKALIKES]
        _, ids, error_types, counts = np.array([found[each] for each in spellings]).reshape(-1, 4).T
        numbers = np.array([self._form_numbers.get(each, UNKNOWN) for each in spellings], np.intp)
        lookalikes = Lookalikes(ids.astype(np.intp), error_types.astype(np.uint8))
        return _Lookalikes(lookalikes, Forms(numbers, np.maximum(counts, RAREST_COUNT)), spellings)

    def _candidates(self, word: str) -> Iterator[tuple[Parse, int, int, float]]:
        """Each with its stem's id, the error type, and how plausible that parse of the word is."""
        parses = self._parser.parses(word)
        own = {parse.stem.headword for parse in parses}
        for parse in parses[:_MOST_PARSES]:
            if (plausibility := parse.uses / parses[0].uses) < _PLAUSIBLE:
                break
            ids, error_types = self.entry_lookalikes(parse.stem.headword)
            for word_id, error_type in zip(ids.tolist(), error_types.tolist(), strict=True):
                if (stem := self._stem_for(word_id, parse)) and stem.headword not in own:
                    other = self._parser.parse(inflect(stem, parse.ending), stem, parse.ending)
                    yield other, word_id, error_type, plausibility
        # These may be cut elsewhere, as `kişi` and `kış`+`ı` are.
        for variant in self._parser.diacritic_variants(word):
            word_id = self.ids[variant.stem.headword]
            if word_id not in self._never_suggested:
                yield variant, word_id, ErrorType.SAME_SOUND, 1

    def _stem_for(self, word_id: int, parse: Parse) -> Stem | None:
        """The headword's likeliest stem that can stand in for the parse's own."""
        for stem in self._stems[word_id]:
            if (stem.kind == "verb") == (parse.stem.kind == "verb") and allows(
                stem.kind, parse.ending
            ):
                return stem
        return None

    def _count(self, spelling: str, expected: float) -> float:
        if (number := self._form_numbers.get(spelling)) is not None:
            return float(self.form_counts[number])
        return min(expected, _MOST_UNSEEN)

    @cached_property
    def _never_suggested(self) -> set[int]:
        return set(self._array("never-suggested").tolist())
