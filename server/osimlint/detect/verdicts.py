"""Turns a document's evidence into alarms."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from osimlint.detect.alarm import Code
from osimlint.detect.decision import Odds, shares
from osimlint.detect.evidence import FUNCTION_WORDS, Evidence, suspect_numbers

_ECHO_REACH = 2  # One wrong word makes its neighbours look wrong too.
_WORTH_SUGGESTING = 0.05  # Of the best suggestion's probability.
_TOPICAL_GAIN = 0.05


class Verdict(NamedTuple):
    """A suspect's records, best first, and the strength and probability of the best."""

    records: list[int]
    strength: float
    confidence: float


def verdicts(evidence: Evidence, odds: Odds, bar: float, sure: float) -> Iterator[Verdict]:
    """Yield the suspects stronger than `bar`, less the echoes. One over `sure` is never an echo."""
    suspects = suspect_numbers(evidence)
    chances = shares(odds, suspects)
    order = np.lexsort((-odds, suspects))
    bounds = np.append(np.flatnonzero(np.diff(suspects, prepend=-1)), len(suspects))
    best = order[bounds[:-1]]
    strengths, places = odds[best], evidence["index"][best]
    for suspect in np.flatnonzero(strengths > bar).tolist():
        near = slice(*np.searchsorted(places, places[suspect] + [-_ECHO_REACH, _ECHO_REACH + 1]))
        if strengths[suspect] >= min(sure, strengths[near].max()):
            records = order[bounds[suspect] : bounds[suspect + 1]]
            confidence = float(chances[records[0]])
            worthy = records[chances[records] >= _WORTH_SUGGESTING * confidence]
            yield Verdict(worthy.tolist(), float(strengths[suspect]), confidence)


def code_for(record: np.void, word_id: int) -> Code:
    """A word is unrelated when topic tells it from its look-alike, and else merely confused."""
    function_word = 0 <= word_id < FUNCTION_WORDS or record["candidate"] < FUNCTION_WORDS
    topical = record["candidate_fit"] - record["word_fit"] > _TOPICAL_GAIN
    unrelated = topical and not function_word and not record["shared_root"]
    return "unrelated-word" if unrelated else "confused-word"
