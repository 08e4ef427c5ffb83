"""Adds the evidence that only a whole document holds: its topic and its own habits."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from osimlint.detect.caution import crowd_caution, language_caution, term_caution, voice_caution
from osimlint.detect.evidence import (
    FUNCTION_WORDS,
    NO_EVIDENCE,
    Evidence,
    Reading,
    joined,
    topic_fit,
)
from osimlint.detect.house import pair
from osimlint.lexicon.words import UNKNOWN
from osimlint.model.model import Model

_KEY_TERMS = 64


def document_evidence(
    model: Model, readings: Sequence[Reading]
) -> tuple[Evidence, NDArray[np.intp]]:
    """Return all records, complete and indexed by word of the document, and each one's reading."""
    suspect = [at for at, reading in enumerate(readings) if len(reading.evidence)]
    if not suspect:
        return NO_EVIDENCE, np.zeros(0, np.intp)
    evidence = joined(readings[at].evidence for at in suspect)
    owners = np.repeat(suspect, [len(readings[at].evidence) for at in suspect])
    sizes = np.array([len(reading.words) for reading in readings])
    evidence["index"] += (np.cumsum(sizes) - sizes)[owners]
    words = np.concatenate([*(reading.words for reading in readings), [UNKNOWN]])
    names = np.concatenate([*(reading.names for reading in readings), [False]])
    hashes = np.concatenate([reading.unknown for reading in readings])
    at = evidence["index"]
    before, written, after = words[at - 1], words[at], words[at + 1]

    # Dialect, jargon and old spelling all show in this. The prior keeps short texts ordinary.
    unknown = (words == UNKNOWN) & ~names
    evidence["unknown_words"] = math.log((unknown.sum() + 1) / (len(words) + 400))
    evidence["offset"] -= (
        language_caution(at, sizes[owners], unknown, ~names)
        + voice_caution(evidence, written, words)
        + crowd_caution(evidence, len(words), model.effort.looks_rate)
        + model.effort.term_weight * term_caution(at, words[:-1], hashes)
        + model.house.support(before, written, after)
    )

    # Suspects vouch for nothing, so that a slip which the writer makes every time is still one.
    words[at] = UNKNOWN
    terms, uses = np.unique(words[words >= FUNCTION_WORDS], return_counts=True)
    weights = np.log1p(uses) * np.log(model.lexicon.counts[0] / (model.lexicon.counts[terms] + 1))
    key_terms = model.space.vectors_by_id(terms[np.argsort(-weights, kind="stable")[:_KEY_TERMS]])
    ordinary, pairs = np.sort(words[~names]), np.sort(pair(words[:-1], words[1:]))

    evidence["document_words"] = math.log(min(len(words), 5000))
    evidence["name_uses"] = _log_uses(np.sort(words[names]), written)
    for side, ids in (("word", written), ("candidate", evidence["candidate"])):
        evidence[f"{side}_uses"] = _log_uses(ordinary, ids) * (ids >= FUNCTION_WORDS)
        evidence[f"{side}_pairs"] = _log_uses(pairs, pair(before, ids))
        evidence[f"{side}_pairs"] += _log_uses(pairs, pair(ids, after))
        fit = topic_fit(model.space.vectors_by_id(ids) @ key_terms.T)
        evidence[f"{side}_topic"] = fit * (ids != UNKNOWN)
    return evidence, owners


def _log_uses(ordered: NDArray[np.integer], wanted: NDArray[np.integer]) -> NDArray[np.float64]:
    """How often each wanted number is in the sorted ones. Past a few, more uses tell nothing."""
    uses = np.searchsorted(ordered, wanted, "right") - np.searchsorted(ordered, wanted)
    return np.log1p(np.where(wanted == UNKNOWN, 0, np.minimum(uses, 8)))
