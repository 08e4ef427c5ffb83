"""Picks a document's detections from its ranked edits."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from osimlint.codes import Code
from osimlint.detect.evidence import EDIT_CODES, Evidence, group_numbers
from osimlint.detect.scorers import Odds
from osimlint.detect.words import Ids
from osimlint.lexicon.error_types import ErrorType
from osimlint.lexicon.similarity import LOW
from osimlint.lexicon.words import FUNCTION_WORDS

_NEIGHBOURHOOD = 2  # One wrong word makes its neighbours look wrong too.
_WORTH_SUGGESTING = 0.05  # Of the best suggestion's probability.
_TOPICAL_GAIN = 0.1


class Selected(NamedTuple):
    """The records of one span, best first, and the log odds and probability of the best."""

    records: list[int]
    log_odds: float
    confidence: float


def probabilities(odds: Odds, groups: Ids) -> Odds:
    """Each edit's, against the rest of its group and the text as written."""
    weights = np.exp(odds)
    return np.asarray(weights / (1 + np.bincount(groups, weights)[groups]))


def select(evidence: Evidence, odds: Odds, threshold: float, sure: float) -> Iterator[Selected]:
    """The groups over the threshold, unless a neighbour beats them. One over `sure` stays."""
    groups, first, last = group_numbers(evidence), evidence["first"], evidence["last"]
    chances = probabilities(odds, groups)
    order = np.lexsort((-odds, groups))
    bounds = np.append(np.flatnonzero(np.diff(groups, prepend=-1)), len(groups))
    best = order[bounds[:-1]]
    best_odds, starts, ends = odds[best], first[best], last[best]
    for group in np.flatnonzero(best_odds > threshold).tolist():
        low = np.searchsorted(ends, starts[group] - _NEIGHBOURHOOD)
        high = np.searchsorted(starts, ends[group] + _NEIGHBOURHOOD, "right")
        if best_odds[group] >= min(sure, best_odds[low:high].max()):
            records = order[bounds[group] : bounds[group + 1]]
            confidence = float(chances[records[0]])
            worthy = chances[records] >= _WORTH_SUGGESTING * confidence
            worthy &= (first[records] == starts[group]) & (last[records] == ends[group])
            yield Selected(records[worthy].tolist(), float(best_odds[group]), confidence)


def code_for(record: np.void, word_id: int) -> Code:
    """A word is unrelated only where the root space tells it from its look-alike."""
    if code := EDIT_CODES.get(record["error_type"]):
        return code
    is_content = not 0 <= word_id < FUNCTION_WORDS and record["candidate"] >= FUNCTION_WORDS
    is_apart = record["cosine"] < LOW and not record["shared_root"]
    is_topical = record["candidate_fit"] - record["word_fit"] > _TOPICAL_GAIN
    is_spelling = record["listed"] or record["error_type"] in (
        ErrorType.SAME_SOUND,
        ErrorType.APOSTROPHE,
    )
    unrelated = is_content and is_apart and is_topical and not is_spelling
    return "unrelated-word" if unrelated else "confused-word"
