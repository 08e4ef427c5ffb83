"""Puts errors of every kind into clean documents, for calibration."""

import random
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from osimlint.detect.edits.phrases import find_phrases
from osimlint.detect.edits.spacing import joined_edits, split_edits
from osimlint.detect.words import Case, Flags, Words
from osimlint.lab.labelled import Error, Item
from osimlint.lab.train.errors.injection import Injector
from osimlint.lab.train.errors.writing import (
    Swap,
    attached_clitics,
    detached_suffixes,
    diacritic_slips,
    read_text,
)
from osimlint.lexicon.error_model import index_phrases
from osimlint.lexicon.error_types import ErrorType
from osimlint.lexicon.words import FUNCTION_WORDS
from osimlint.model.model import Model

_FIRST_LOOKALIKES = 12
_MALAPROPISM_LETTERS = 6
_SAME_PAIR = 4  # Times at most for each kind, or the commonest words would take it over.
_HABITUAL_SHARE = 0.15
_NON_WORD_SHARE = 0.03


class ErrorKinds:
    """Each kind of error is a function from a paragraph's words to the swaps that it could take."""

    def __init__(self, model: Model, rng: random.Random) -> None:
        self._model, self._rng = model, rng
        self._injector = Injector(model.lexicon, model.errors)
        self._rare = model.lexicon.words[model.lexicon.table_size :]
        tables = model.errors.tables
        self._phrases = index_phrases({right: wrong for wrong, right in tables.phrases.items()})
        self._kinds: dict[str, Callable[[Words], list[Swap]]] = {
            "word": lambda words: self._lookalikes(words, words.cases == Case.ORDINARY),
            "capitalised": lambda words: self._lookalikes(words, words.cases != Case.ORDINARY),
            "malapropism": self._malapropisms,
            "rare": self._rare_words,
            "unrelated": self._unrelated_words,
            "classic": self._classics,
            "phrase": lambda words: [Swap(*each) for each in find_phrases(self._phrases, words)],
            "spacing": self._spacing,
            "doubled": self._doubles,
            "attached": lambda words: [*attached_clitics(model.lexicon, words, rng)],
            "detached": lambda words: [*detached_suffixes(model.lexicon, words)],
            "diacritics": partial(self._diacritics, all_lost=False),
            "no diacritics": partial(self._diacritics, all_lost=True),
        }

    def inject(self, items: Sequence[Item], kind: str, count: int) -> Iterator[Item]:
        """Up to `count` copies of excerpts, each with one error or with one that recurs."""
        lexicon, rng = self._model.lexicon, self._rng
        # Short excerpts are drawn more often than their words alone would have it.
        places = [(item, at) for item in items for at in range(len(item.blocks))]
        places = [each for each in places if rng.random() < len(each[0].blocks) ** -0.25]
        rng.shuffle(places)
        used: Counter[tuple[str, str]] = Counter()
        for item, block in places:
            if used.total() == count:
                return
            text = item.blocks[block]
            words = read_text(lexicon, text)
            swaps = self._kinds[kind](words) if words.readable.any() else []
            for first, last, wrong in rng.sample(swaps, len(swaps)):
                start, end = int(words.starts[first]), int(words.ends[last])
                if used[pair := (text[start:end].lower(), wrong)] < _SAME_PAIR:
                    used[pair] += 1
                    yield self._with_error(
                        item, Error(block, start, end, text[start:end], kind), wrong
                    )
                    break

    def _with_error(self, item: Item, place: Error, wrong: str) -> Item:
        lexicon, right = self._model.lexicon, place.right
        if right.isupper() and len(right) > 1:
            wrong = "".join(map(lexicon.capitalise, wrong))
        elif right.istitle() and " " in right:
            wrong = wrong.title()
        wrong = lexicon.match_case(wrong, right)
        blocks = list(item.blocks)
        is_content = not 0 <= lexicon.id_of(lexicon.fold(right)) < FUNCTION_WORDS
        before, after = blocks[place.block][: place.start], blocks[place.block][place.end :]
        if (
            is_content
            and right.islower()
            and " " not in right + wrong
            and self._rng.random() < _HABITUAL_SHARE
        ):
            swap = partial(re.compile(rf"\b{re.escape(right)}\b").sub, wrong)
            blocks, before, after = list(map(swap, blocks)), swap(before), swap(after)
        blocks[place.block] = before + wrong + after
        error = replace(place, start=len(before), end=len(before + wrong))
        return Item(item.source, tuple(blocks), (error,))

    def _lookalikes(self, words: Words, among: Flags) -> list[Swap]:
        places = np.flatnonzero(words.readable & among).tolist()
        weights = [self._injector.proneness(words.ids[at]) for at in places]
        drawn = self._rng.choices(places, weights, k=2) if any(weights) else []
        wrongs = (
            (at, self._injector.draw(words.folded[at], words.ids[at], self._rng)) for at in drawn
        )
        return [Swap(at, at, wrong) for at, wrong in wrongs if wrong]

    def _malapropisms(self, words: Words) -> list[Swap]:
        """A long word gives way to one that is only loosely like it."""
        lexicon, lengths = self._model.lexicon, words.ends - words.starts
        is_long = (
            words.readable & (words.cases == Case.ORDINARY) & (lengths >= _MALAPROPISM_LETTERS)
        )
        places = np.flatnonzero(is_long & (words.ids >= 5 * FUNCTION_WORDS)).tolist()
        swaps = []
        for at in self._rng.sample(places, min(len(places), 2)):
            word = words.folded[at]
            ids, error_types = lexicon.lookalikes(word)
            loose = np.flatnonzero(error_types >= ErrorType.NEAR_SOUND)[:_FIRST_LOOKALIKES].tolist()
            spellings = [lexicon.spell(word, each, ids[each]) for each in loose]
            if spellings := [x for x in spellings if x[0] == word[0] and lexicon.count_of(x)]:
                wrong = self._rng.choice(spellings)
                swaps += [Swap(at, at, wrong)] * (lexicon.index_of(wrong, word) is not None)
        return swaps

    def _unrelated_words(self, words: Words) -> list[Swap]:
        """A content word gives way to any other that is one letter off. Few corrections show this,
        as most are of the commonest words."""
        lexicon = self._model.lexicon
        is_content = (words.ids >= 5 * FUNCTION_WORDS) & (words.ids < lexicon.table_size)
        places = np.flatnonzero(words.readable & is_content & (words.cases == Case.ORDINARY))
        return [
            Swap(at, at, lexicon.words[other])
            for at in places.tolist()
            if len(words.folded[at]) >= _MALAPROPISM_LETTERS
            for other, error_type in zip(*lexicon.listed(words.ids[at]), strict=True)
            if error_type < ErrorType.OTHER_ENDING and other >= 5 * FUNCTION_WORDS
        ]

    def _rare_words(self, words: Words) -> list[Swap]:
        """A slip of one letter makes a rare word, or an unlisted one that is built from roots."""
        places = np.flatnonzero(words.readable & (words.ids >= FUNCTION_WORDS)).tolist()
        swaps = []
        for at in self._rng.sample(places, min(len(places), 2)):
            word = words.folded[at]
            near = extract(word, self._rare, scorer=OSA.distance, score_cutoff=1)
            swaps += [Swap(at, at, rare) for rare, *_ in near if rare != word]
            swaps += [Swap(at, at, each) for each in self._unlisted_typos(word)]
        return swaps

    def _unlisted_typos(self, word: str) -> list[str]:
        cuts = [(word[:at], word[at:]) for at in range(1, len(word) - 1)]
        typos = [a + b[1:] for a, b in cuts] + [a + b[1] + b[0] + b[2:] for a, b in cuts]
        unlisted = (each for each in typos if each not in self._model.lexicon.ids)
        return [each for each in unlisted if self._model.analyser.analyse(each).known]

    def _classics(self, words: Words) -> list[Swap]:
        lexicon, listed = self._model.lexicon, self._model.errors.tables.listed
        drawn = (
            (at, lexicon.respell(word, lexicon.ids[self._rng.choice(listed[entry])]))
            for at, word in enumerate(words.folded)
            if (entry := lexicon.entry_of(word)) in listed and words.readable[at]
        )
        return [Swap(at, at, wrong) for at, wrong in drawn if wrong]

    def _diacritics(self, words: Words, *, all_lost: bool) -> list[Swap]:
        """Mostly those that leave a real word. Where all are lost, no others are reported."""
        lexicon, rng = self._model.lexicon, self._rng
        return [
            swap
            for swap in diacritic_slips(lexicon, words, rng)
            if (words.restored_share[swap.first] > 0) == all_lost
            if lexicon.count_of(swap.wrong) or (not all_lost and rng.random() < _NON_WORD_SHARE)
        ]

    def _spacing(self, words: Words) -> list[Swap]:
        """An edit that right text invites makes an error, if its words are not a compound's."""
        if not self._model.errors.tables.spacing:
            return []
        model, swaps = self._model, []
        for edits in (split_edits(model, words), joined_edits(model, words)):
            for first, last, wrong in edits[["first", "last", "replacement"]].tolist():
                right = " ".join(words.folded[first : last + 1])
                parts = max(wrong, right, key=len).split()
                is_known = right in model.errors.known.get(wrong, ())
                if is_known or min(map(model.lexicon.id_of, parts)) < FUNCTION_WORDS:
                    swaps.append(Swap(first, last, wrong))
        return swaps

    def _doubles(self, words: Words) -> list[Swap]:
        if not self._model.errors.tables.spacing:
            return []
        places = np.flatnonzero(words.readable & (words.ids >= 0)).tolist()
        return [Swap(at, at, f"{words.folded[at]} {words.folded[at]}") for at in places]
