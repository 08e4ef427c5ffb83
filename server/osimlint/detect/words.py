"""The words of a few passages, as arrays that run through all of them."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import chain, groupby, pairwise

import numpy as np
from numpy.typing import NDArray

from osimlint.lexicon.words import UNKNOWN, Lexicon
from osimlint.prose.passages import Passage
from osimlint.prose.words import Word, find_words

Ids = NDArray[np.intp]
Flags = NDArray[np.bool_]

_RARE = 12_000  # The rank from which a word counts as rare.
_STRANGE_REACH = 6
_FOREIGN = 0.3  # English rarely gets this strange, and other languages rarely less.
_SEARCHED_LENGTHS = range(5, 31)  # Of a word that the lexicon lacks.
_LONGEST_MINOR_WORD = 4  # Title case may leave these in lower case.
_LONGEST_ACRONYM = 4
# So many non-words that lack only their diacritics mean that a passage was typed without any.
_FEWEST_RESTORED, _LEAST_RESTORED_SHARE = 2, 0.1


class Case(IntEnum):
    ORDINARY = 0
    NAME = 1
    """Capitalised inside a sentence."""
    TITLE = 2
    CAPITALS = 3
    ACRONYM = 4
    """Or any other mix of cases."""


@dataclass(frozen=True)
class Words:
    passages: Sequence[Passage]
    texts: list[str]
    """The passages, with capitals lowered and diacritics restored. Every word keeps its place."""
    bounds: Ids
    """Where each passage's words start, and where the last one's end."""
    folded: list[str]
    ids: Ids
    owners: Ids
    starts: Ids
    ends: Ids
    cases: Ids
    before: Ids
    after: Ids
    """The ids of the words that touch each, with no punctuation, code or number between."""
    links: list[str]
    """The space or hyphen that leads to the next word, or else nothing."""
    strangeness: NDArray[np.float64]
    """The share of unknown words nearby, with rare ones counting half."""
    in_scope: Flags
    """Whether the word is this passage's to check, and stands among words of the language."""
    readable: Flags
    """Whether any edit may cover the word."""
    restorable: Flags
    """Whether it is a non-word that lacks only its diacritics."""
    restored_share: NDArray[np.float64]
    """Of its passage's words, if that was typed without diacritics."""

    def spans(self) -> Iterator[slice]:
        """Each passage's part of the arrays."""
        return (slice(*pair) for pair in pairwise(self.bounds.tolist()))

    def written(self, first: int, last: int) -> str:
        """The text from one word to another."""
        return self.texts[int(self.owners[first])][self.starts[first] : self.ends[last]]

    def searchable(self) -> Flags:
        """Whether the word's look-alikes are worth looking for."""
        lengths = self.ends - self.starts
        fits = (lengths >= _SEARCHED_LENGTHS.start) & (lengths < _SEARCHED_LENGTHS.stop)
        return np.asarray(self.readable & ((self.ids != UNKNOWN) | fits | self.restorable))

    def why_unchecked(self, at: int) -> str | None:
        if self.strangeness[at] >= _FOREIGN:
            return "the words around it seem to be of another language"
        if self.restorable[at] and self.restored_share[at]:
            return "its passage has no diacritics, and a spell checker can see that it is no word"
        if not self.readable[at]:
            return "it is an acronym, or a name that the model does not know"
        return None if self.searchable()[at] else "it is not a word that the model knows"


def read_words(lexicon: Lexicon, passages: Sequence[Passage]) -> Words:
    found = [find_words(passage.text) for passage in passages]
    bounds = np.cumsum([0, *map(len, found)])
    owners = np.repeat(np.arange(len(found)), np.diff(bounds))
    flat = list(chain.from_iterable(found))
    folded = [lexicon.fold(word.text) for word in flat]
    ids = np.fromiter(map(lexicon.id_of, folded), np.intp)
    starts = np.array([word.start for word in flat], np.intp)
    ends = starts + np.array([len(word.text) for word in flat], np.intp)
    cases = np.fromiter(chain.from_iterable(map(_cases, found)), np.intp)

    variants = _variants_of_non_words(lexicon, folded, (ids == UNKNOWN) & (cases == Case.ORDINARY))
    restorable = np.zeros(len(ids), np.bool_)
    restorable[list(variants)] = True
    restored_share = _restored_shares(restorable, owners)
    is_restored = restorable & (restored_share > 0)
    for at in np.flatnonzero(is_restored).tolist():
        folded[at], ids[at] = variants[at], lexicon.id_of(variants[at])

    touches = (np.roll(starts, -1) == ends + 1) & (np.roll(owners, -1) == owners)
    links = [
        passages[owner].text[end] if touching else ""
        for owner, end, touching in zip(owners.tolist(), ends.tolist(), touches, strict=True)
    ]
    # An unknown word with a capital may be a name, even where it opens a sentence.
    is_lower = np.array([word.text.islower() for word in flat], np.bool_)
    counted = (cases == Case.ORDINARY) & (is_lower | (ids != UNKNOWN))
    counted &= (is_restored | ~restorable) & ~_ends_in_clitic(lexicon, folded, ids)  # Not foreign.
    strangeness = _strangeness(ids, counted, bounds[owners], bounds[owners + 1])
    first, last = np.array([passage[1:] for passage in passages], np.intp).reshape(-1, 2)[owners].T
    is_plain = (cases == Case.ORDINARY) | ((cases != Case.ACRONYM) & (ids != UNKNOWN))
    texts = [passage.text for passage in passages]
    for at in np.flatnonzero(is_plain & (cases == Case.CAPITALS) | is_restored).tolist():
        word = lexicon.capitalise(folded[at]) if flat[at].opens_sentence else folded[at]
        texts[owners[at]] = _overwritten(texts[owners[at]], flat[at].start, flat[at].end, word)
    in_scope = (strangeness < _FOREIGN) & (first <= starts) & (starts < last) & ~is_restored
    return Words(
        passages,
        texts,
        bounds,
        folded,
        ids,
        owners,
        starts,
        ends,
        cases,
        np.roll(np.where(touches, ids, UNKNOWN), 1),
        np.where(touches, np.roll(ids, -1), UNKNOWN),
        links,
        strangeness,
        in_scope,
        in_scope & is_plain,
        restorable,
        restored_share,
    )


def sentence_cased(words: Words) -> list[str]:
    """The texts with headings in lower case too, which is how the tagger knows its words."""
    texts = list(words.texts)
    for at in np.flatnonzero((words.cases == Case.TITLE) & (words.ids != UNKNOWN)).tolist():
        if (owner := words.owners[at]) == words.owners[at - 1] and at:
            texts[owner] = _overwritten(
                texts[owner], words.starts[at], words.ends[at], words.folded[at]
            )
    return texts


def term_of(word: str, word_id: int) -> int:
    """A number for any word: its id, or else a negative hash."""
    return word_id if word_id != UNKNOWN else UNKNOWN - 1 - (zlib.crc32(word.encode()) >> 2)


def _variants_of_non_words(lexicon: Lexicon, folded: list[str], among: Flags) -> dict[int, str]:
    places = np.flatnonzero(among).tolist()
    variants = {at: word for at in places if (word := lexicon.diacritic_variant(folded[at]))}
    return {at: word for at, word in variants.items() if _only_lacks(folded[at], word)}


def _only_lacks(written: str, variant: str) -> bool:
    """One with diacritics to spare is likelier a word that the lexicon lacks.

    The first letter may have been typed as a capital, whose small letter is not plain.
    """
    typed = written[0].upper() + written[1:]
    return all(a == b or key.isascii() for a, b, key in zip(written, variant, typed, strict=False))


def _ends_in_clitic(lexicon: Lexicon, folded: list[str], ids: Ids) -> Flags:
    """Which non-words are a word and a clitic."""
    found = np.zeros(len(ids), np.bool_)
    if clitics := lexicon.clitics:
        found[[at for at in np.flatnonzero(ids == UNKNOWN) if clitics.apart(folded[at])]] = True
    return found


def _restored_shares(restorable: Flags, owners: Ids) -> NDArray[np.float64]:
    counts = np.bincount(owners, restorable)[owners]
    shares = counts / np.bincount(owners)[owners]
    return np.asarray(shares * (counts >= _FEWEST_RESTORED) * (shares >= _LEAST_RESTORED_SHARE))


def _overwritten(text: str, start: int, end: int, word: str) -> str:
    return text[:start] + word + text[end:] if len(word) == end - start else text


def _cases(words: list[Word]) -> list[int]:
    cases: list[int] = [Case.ORDINARY] * len(words)
    capitalised = [at for at, word in enumerate(words) if not word.text.islower()]
    is_title = len(capitalised) > 1 and not any(
        len(word.text) > _LONGEST_MINOR_WORD and word.text.islower() for word in words
    )
    is_title = is_title and 2 * len(capitalised) > len(words)
    for at in capitalised:
        if not words[at].text[1:].islower() or words[at].text[0].islower():
            cases[at] = Case.ORDINARY if words[at].is_common else Case.ACRONYM
        elif is_title or not words[at].opens_sentence:
            cases[at] = Case.TITLE if is_title else Case.NAME
    for is_upper, group in groupby(capitalised, lambda at: words[at].text.isupper()):
        # Those whose places rise by one stand side by side.
        for _, pairs in groupby(enumerate(group) if is_upper else (), lambda x: x[1] - x[0]):
            run = [at for _, at in pairs]
            if len(run) > 2 or any(len(words[at].text) > _LONGEST_ACRONYM for at in run):
                cases[run[0] : run[-1] + 1] = [Case.CAPITALS] * len(run)
    return cases


def _strangeness(ids: Ids, ordinary: Flags, firsts: Ids, lasts: Ids) -> NDArray[np.float64]:
    places = np.arange(len(ids))
    low = np.maximum(places - _STRANGE_REACH, firsts)
    high = np.minimum(places + _STRANGE_REACH + 1, lasts)
    weights = np.stack([((ids == UNKNOWN) + (ids > _RARE) / 2) * ordinary, ordinary])
    sums = np.concatenate([np.zeros((2, 1)), weights.cumsum(1)], 1)
    strange, near = sums[:, high] - sums[:, low] - weights
    return np.asarray(strange / np.maximum(near, 3))
