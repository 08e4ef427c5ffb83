"""Searches a word list for the look-alikes of a word, by letters and by sounds."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from osimlint.lexicon.error_types import ERROR_TYPE_ODDS, ErrorType, one_edit_type

MOST_LOOKALIKES = 96
_MOST_FOR_SHORT_WORDS = 40  # Under five letters, a loose likeness is no likeness.
_LEAST_SIMILARITY = 0.5
_CLOSE_SIMILARITY = 0.62


class Lookalikes(NamedTuple):
    """Word ids, likeliest first, and the type of error that turns each into the word."""

    ids: NDArray[np.integer]
    error_types: NDArray[np.uint8]


class Query(NamedTuple):
    word: str
    sounds: Sequence[str]
    kin: Collection[int]


class LookalikeSearch:
    """`sounds` has each word's pronunciations between spaces, one character a phoneme.

    A count of 0 bars a word.
    """

    def __init__(
        self,
        words: Sequence[str],
        sounds: Sequence[str],
        counts: NDArray[np.number],
        most_for_short_words: int = _MOST_FOR_SHORT_WORDS,
    ) -> None:
        self._most_for_short_words = most_for_short_words
        self._words = words
        self._sounds = [spoken.partition(" ")[0] for spoken in sounds]
        self._counts = counts
        self._lengths = np.fromiter(map(len, words), np.intp)
        self._sound_lengths = np.fromiter(map(len, self._sounds), np.intp)
        # Hashes, since a dictionary of homophones takes longer to build than most runs search.
        self._sound_hashes = np.fromiter(map(hash, " ".join(sounds).split(" ")), np.int64)
        self._speakers = np.repeat(np.arange(len(words)), [each.count(" ") + 1 for each in sounds])

    def find(self, queries: Sequence[Query], threads: int = 1) -> Iterator[Lookalikes]:
        # Imported here, since most runs find every word in the table and never search.
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import cdist

        def edits(items: Sequence[str], among: Sequence[str]) -> NDArray[np.uint8]:
            return cdist(items, among, scorer=OSA.distance, dtype=np.uint8, workers=threads)

        letter_edits = edits([query.word for query in queries], self._words)
        sound_edits = edits([next(iter(query.sounds), "") for query in queries], self._sounds)
        return map(self._rank, queries, letter_edits, sound_edits, strict=False)

    def _rank(
        self, query: Query, letter_edits: NDArray[np.uint8], sound_edits: NDArray[np.uint8]
    ) -> Lookalikes:
        from rapidfuzz.distance import Postfix, Prefix
        from rapidfuzz.process import cdist

        word = query.word
        by_letter = 1 - letter_edits / np.maximum(self._lengths, len(word))
        sound_length = len(next(iter(query.sounds), ""))
        by_sound = 1 - sound_edits / np.maximum(self._sound_lengths, max(sound_length, 1))
        by_sound = np.where((self._sound_lengths > 0) & (sound_length > 0), by_sound, by_letter)
        for sound in query.sounds:
            by_sound[self._speakers[self._sound_hashes == hash(sound)]] = 1
        alike = (np.maximum(by_letter, by_sound) >= _LEAST_SIMILARITY) & (letter_edits > 0)
        alike[list(query.kin)] = False
        ids = np.flatnonzero(alike & (self._counts > 0))

        others = [self._words[each] for each in ids.tolist()]
        head, tail = (cdist([word], others, scorer=end.similarity)[0] for end in (Prefix, Postfix))
        edits, shorter = letter_edits[ids], np.minimum(self._lengths[ids], len(word))
        # True malapropisms tend to keep the start or the end of the word that was meant.
        likeness = (by_letter[ids] + by_sound[ids]) / 2 + 0.025 * np.minimum(head + tail, 6) - 0.05
        error_types = np.select(
            [
                by_sound[ids] == 1,
                (head >= 4) & (head >= shorter - 2) & (edits <= 4),
                (sound_edits[ids] == 1) & (sound_length >= 3) & (by_sound[ids] > 0.6),
                (edits == 2) & (likeness < _CLOSE_SIMILARITY),
                likeness >= _CLOSE_SIMILARITY,
            ],
            [
                ErrorType.SAME_SOUND,
                ErrorType.OTHER_ENDING,
                ErrorType.NEAR_SOUND,
                ErrorType.TWO_EDITS,
                ErrorType.CLOSE_SHAPE,
            ],
            ErrorType.LOOSE_SHAPE,
        ).astype(np.uint8)
        for at in np.flatnonzero(edits == 1):
            error_type = one_edit_type(word, others[at])
            if error_types[at] != ErrorType.SAME_SOUND or error_type == ErrorType.APOSTROPHE:
                error_types[at] = error_type

        score = (
            np.log(ERROR_TYPE_ODDS[error_types]) + 0.35 * np.log(self._counts[ids]) + 5 * likeness
        )
        most = MOST_LOOKALIKES if len(word) >= 5 else self._most_for_short_words
        best = np.argsort(-score, kind="stable")[:most]
        return Lookalikes(ids[best], error_types[best])
