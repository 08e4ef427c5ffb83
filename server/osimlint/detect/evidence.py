"""The record that holds what is known about one look-alike of one suspect word."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from osimlint.lexicon.words import UNKNOWN

FUNCTION_WORDS = 120  # The commonest words carry no topic.
RARE = 12_000  # The rank from which a word counts as rare.

# Where the suspect is in its passage, in words and in characters, and which look-alike this is, by
# its id and by its place in the word's list.
_IDENTITY = ("index", "start", "end", "candidate", "option", "slip")
SHAPE = (
    "slip_odds",
    "word_count",
    "candidate_count",
    "word_length",
    "length_change",
    "same_start",
    "word_pieces",
    "candidate_pieces",
    "capital",
    "capital_next",
    "set_off",
    "quoted",
    "passage_words",
    "strangeness",
)
TAGGER = ("gate", "doubt", "margin", "lead", "unease")
ROOTS = ("word_fit", "candidate_fit", "fit_lead", "context_words", "cosine", "shared_root")
# For each of the two words with each neighbour: the pair's log count, and its excess over chance.
COLLOCATIONS = tuple(
    f"{word}_{side}_{measure}"
    for word in ("word", "candidate")
    for side in ("before", "after")
    for measure in ("count", "excess")
)
# With the place masked: the log probability of each word's first piece, and of all of it.
LOOK = ("word_opening", "word_likelihood", "candidate_opening", "candidate_likelihood")
DOCUMENT = (
    "document_words",
    "unknown_words",
    "word_uses",
    "candidate_uses",
    "name_uses",
    "word_pairs",
    "candidate_pairs",
)
TOPIC = ("word_topic", "candidate_topic")

EVIDENCE = np.dtype(
    [(name, "<i4") for name in _IDENTITY]
    + [(name, "<f4") for name in SHAPE + TAGGER + ROOTS + COLLOCATIONS + LOOK + DOCUMENT + TOPIC]
    + [("offset", "<f4")]  # Log odds that are not fitted, but count as they are.
)
Evidence = NDArray[Any]
NO_EVIDENCE: Evidence = np.zeros(0, EVIDENCE)


class Reading(NamedTuple):
    """All that is kept of a passage: its words' ids, which of them are names, and its suspects."""

    words: NDArray[np.int32]
    names: NDArray[np.bool_]
    evidence: Evidence
    unknown: NDArray[np.int32]
    """A hash of each word that has no id."""


def joined(parts: Iterable[Evidence]) -> Evidence:
    """As bytes, because NumPy would compare every field's type for every part."""
    return np.frombuffer(bytearray().join(part.tobytes() for part in parts), EVIDENCE)


def topic_fit(cosines: NDArray[np.float32]) -> NDArray[np.float32]:
    """The mean of each row's three highest cosines with the context. A missing one counts as 0."""
    return np.asarray(np.sort(cosines, axis=-1)[..., -3:].sum(-1) / 3, dtype=np.float32)


def suspect_numbers(evidence: Evidence) -> NDArray[np.intp]:
    """Number the suspects from 0. The records of one suspect stand together."""
    return np.asarray(np.cumsum(np.diff(evidence["index"], prepend=UNKNOWN) != 0) - 1)
