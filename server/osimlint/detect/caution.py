"""Holds alarms back where the text around them shows that the model is out of its depth."""

import numpy as np
from numpy.typing import NDArray

from osimlint.detect.evidence import FUNCTION_WORDS, RARE, Evidence, suspect_numbers
from osimlint.lexicon.words import UNKNOWN

_SHORT_PASSAGE = 12
_LANGUAGE_REACH = 60
_FOREIGN = 0.3  # The share of unknown words within reach.
_VETO = 30

_MOST_TERM_USES = 60

_CROWD_REACH = 3000
_WEAK_MARGIN, _STRONG_MARGIN = 3, 5
_USUALLY_WEAK = 0.8  # Of the suspects that get a masked look.
_PRIOR_SUSPECTS = 4  # Keeps a short text ordinary.
_CROWDED = 2.25  # Times the usual rate.
_CROWD_WEIGHT = 8
_MOST_CAUTION = 6


def language_caution(
    places: NDArray[np.integer],
    passage_words: NDArray[np.integer],
    unknown: NDArray[np.bool_],
    common: NDArray[np.bool_],
) -> NDArray[np.integer]:
    """A heading is too short to show its own language, so the text around it has to."""
    strange, all_words = (
        _near(np.flatnonzero(each), places, _LANGUAGE_REACH) for each in (unknown, common)
    )
    return _VETO * ((passage_words < _SHORT_PASSAGE) & (strange > _FOREIGN * all_words))


def voice_caution(
    evidence: Evidence, written: NDArray[np.integer], words: NDArray[np.integer]
) -> NDArray[np.integer]:
    """Inside quotes, a made-up spelling or a rare word that recurs is how someone speaks."""
    recurs = np.bincount(words[words > RARE], minlength=written.max() + 2)[written] > 1
    return np.asarray(_VETO * ((evidence["quoted"] > 0) & (recurs | (written == UNKNOWN))))


def term_caution(
    places: NDArray[np.integer], words: NDArray[np.integer], unknown: NDArray[np.integer]
) -> NDArray[np.float64]:
    """A word that the document keeps using, and mostly raises no suspicion with, is its jargon."""
    terms = words.copy()
    terms[words == UNKNOWN] = UNKNOWN - unknown
    written, others = terms[places], np.sort(np.delete(terms, places))
    uses = np.searchsorted(others, written, "right") - np.searchsorted(others, written)
    is_function_word = (written >= 0) & (written < FUNCTION_WORDS)
    return np.asarray(np.log1p(np.minimum(uses, _MOST_TERM_USES)) * ~is_function_word)


def crowd_caution(evidence: Evidence, words: int, looks_rate: float) -> NDArray[np.float64]:
    """Dialect, verse and old prose raise a crowd of weak suspects, and their strong ones mislead.

    A draft that is full of slips raises as many strong suspects as weak ones, and is spared.
    """
    places = evidence["index"]
    looked_at = evidence[evidence["word_likelihood"] < 0]
    firsts = np.flatnonzero(np.diff(suspect_numbers(looked_at), prepend=-1))
    margins, suspects = np.maximum.reduceat(looked_at["margin"], firsts), looked_at["index"][firsts]
    weak = _near(suspects[margins < _WEAK_MARGIN], places, _CROWD_REACH)
    strong = _near(suspects[margins >= _STRONG_MARGIN], places, _CROWD_REACH)
    span = np.minimum(places + _CROWD_REACH, words) - np.maximum(places - _CROWD_REACH, 0)
    crowding = (np.maximum(weak - strong, 0) + _PRIOR_SUSPECTS) / (
        span * _USUALLY_WEAK * looks_rate / 10_000 + _PRIOR_SUSPECTS
    )
    return np.asarray(np.clip(_CROWD_WEIGHT * np.log(crowding / _CROWDED), 0, _MOST_CAUTION))


def _near(marks: NDArray[np.integer], places: NDArray[np.integer], reach: int) -> NDArray[np.intp]:
    """How many of the sorted marks are within reach of each place."""
    return np.searchsorted(marks, places + reach) - np.searchsorted(marks, places - reach)
