"""The ways in which one word turns into another, and how readily writers make each."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np


class ErrorType(IntEnum):
    SAME_SOUND = 0
    APOSTROPHE = 1
    DROPPED_LETTER = 2
    ADDED_LETTER = 3
    DOUBLED_LETTER = 4
    SWAPPED_LETTERS = 5
    NEXT_KEY = 6
    SIMILAR_LETTER = 7
    OTHER_LETTER = 8
    OTHER_ENDING = 9
    NEAR_SOUND = 10
    TWO_EDITS = 11
    CLOSE_SHAPE = 12
    LOOSE_SHAPE = 13


# Relative odds for one pair of words. The loose kinds are low because each word has dozens.
ERROR_TYPE_ODDS = np.array(
    [14.0, 20.0, 3.5, 1.2, 6.0, 8.0, 1.5, 2.0, 0.6, 0.2, 0.12, 0.02, 0.06, 0.005], dtype=np.float32
)

_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEY_PLACES = {
    key: (row, column + row / 2)
    for row, keys in enumerate(_KEY_ROWS)
    for column, key in enumerate(keys)
}
_SIMILAR_LETTERS = ("aeiouy", "td", "scz", "fv", "mn", "pb", "ck", "gj", "ce")


def shared_start(one: Sequence[object], other: Sequence[object]) -> int:
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def one_edit_type(written: str, meant: str) -> ErrorType:
    """The type of error between two words that are one edit apart."""
    at = shared_start(written, meant)
    if len(written) != len(meant):
        longer = max(written, meant, key=len)
        if longer[at] == "'":
            return ErrorType.APOSTROPHE
        if at and longer[at] == longer[at - 1]:
            return ErrorType.DOUBLED_LETTER
        return ErrorType.DROPPED_LETTER if longer == meant else ErrorType.ADDED_LETTER
    if written[at + 1 :] != meant[at + 1 :]:
        return ErrorType.SWAPPED_LETTERS
    if any(written[at] in group and meant[at] in group for group in _SIMILAR_LETTERS):
        return ErrorType.SIMILAR_LETTER
    return ErrorType.NEXT_KEY if _are_neighbours(written[at], meant[at]) else ErrorType.OTHER_LETTER


def _are_neighbours(key: str, other: str) -> bool:
    if key not in _KEY_PLACES or other not in _KEY_PLACES:
        return False
    return all(abs(a - b) <= 1 for a, b in zip(_KEY_PLACES[key], _KEY_PLACES[other], strict=True))
