"""Errors of writing and not of wording: clitics together or apart, and lost diacritics."""

import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from osimlint.detect.edits.clitics import find_respellings
from osimlint.detect.words import Case, Words, read_words
from osimlint.lexicon.words import UNKNOWN, Lexicon
from osimlint.prose.passages import Passage

_ONE_LETTER_SHARE = 0.4
_WRONG_VARIANT_SHARE = 0.3


class Swap(NamedTuple):
    """A span of words, and the mistake that could stand there."""

    first: int
    last: int
    wrong: str


def read_text(lexicon: Lexicon, text: str) -> Words:
    return read_words(lexicon, [Passage(text, 0, len(text))])


def attached_clitics(lexicon: Lexicon, words: Words, rng: random.Random) -> Iterator[Swap]:
    """Two words become one, with or without the sound changes that a suffix would have."""
    if not (clitics := lexicon.clitics):
        return
    for at in np.flatnonzero(words.in_scope).tolist():
        if words.links[at] == " " and words.cases[at + 1] == Case.ORDINARY:
            pair = words.folded[at : at + 2]
            plain = "".join(pair)
            as_suffix = clitics.together(*pair, is_name=not words.readable[at])
            wrong = as_suffix.spelling if as_suffix and rng.random() < 0.8 else plain
            if (apart := clitics.apart(wrong)) and apart.spelling.split() == pair:
                yield Swap(at, at + 1, lexicon.in_place_of(words.written(at, at + 1), wrong))


def detached_suffixes(lexicon: Lexicon, words: Words) -> Iterator[Swap]:
    """A word is cut wherever the detector would offer to close the gap."""
    if not (clitics := lexicon.clitics):
        return
    for at in np.flatnonzero(words.in_scope).tolist():
        word, apart = words.folded[at], clitics.apart(words.folded[at])
        cuts = [apart.spelling.split()] if apart else []
        cuts += [[word[:cut], word[cut:]] for cut in range(2, len(word) - 1)]
        for first, second in cuts:
            together = clitics.together(first, second, is_name=f"{first}'" in word)
            if together and together.spelling == word and _seems_two(lexicon, first, second):
                yield Swap(at, at, lexicon.in_place_of(words.written(at, at), f"{first} {second}"))
                break


def _seems_two(lexicon: Lexicon, first: str, second: str) -> bool:
    """Writers cut off a suffix that sounds like a word. They do not cut "eski" into "es ki"."""
    whole = first + second
    is_stem = lexicon.entry_of(whole) == whole and lexicon.count_of(whole) > 0
    return lexicon.id_of(second) != UNKNOWN and (
        not is_stem or lexicon.count_of(first) > lexicon.count_of(whole) / 2
    )


def diacritic_slips(lexicon: Lexicon, words: Words, rng: random.Random) -> Iterator[Swap]:
    """A word loses one diacritic or all, or gets another's, as a phone's keyboard may give it."""
    for at in np.flatnonzero(words.readable & (words.ids != UNKNOWN)).tolist():
        word = words.folded[at]
        wrong, variant = lexicon.without_diacritics(word), lexicon.diacritic_variant(word)
        if wrong == word and not variant:
            continue
        chance = rng.random()
        if chance < _WRONG_VARIANT_SHARE and not words.restored_share[at]:
            wrong = variant or word
        elif chance > 1 - _ONE_LETTER_SHARE and wrong != word and not words.restored_share[at]:
            letter = rng.choice([each for each in range(len(word)) if word[each] != wrong[each]])
            wrong = word[:letter] + wrong[letter] + word[letter + 1 :]
        if wrong != word:
            yield Swap(at, at, wrong)


def without_needless_diacritics(lexicon: Lexicon, text: str) -> str:
    """As typed with none, but for the words that would turn into other words."""
    words, letters = read_text(lexicon, text), list(text)
    for at in np.flatnonzero(words.readable & (words.cases == Case.ORDINARY)).tolist():
        word, start = words.folded[at], words.starts[at]
        plain = lexicon.without_diacritics(word)
        is_needless = lexicon.id_of(plain) == UNKNOWN and lexicon.diacritic_variant(plain) == word
        if is_needless and len(word) == words.ends[at] - start:
            letters[start : words.ends[at]] = lexicon.match_case(plain, text[start])
    return "".join(letters)


def misspells_set_form(lexicon: Lexicon, text: str) -> bool:
    """Such text is no example of right writing, and is apt to have its clitics wrong too."""
    found = find_respellings(lexicon, read_text(lexicon, text)) if lexicon.clitics else ()
    return any(meant.is_set_form for _, _, meant in found)
