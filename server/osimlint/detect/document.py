"""Adds the evidence that only a whole document holds: its topic and its own habits."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from osimlint.detect.context import topic_fit
from osimlint.detect.evidence import (
    Evidence,
    ScoredPassage,
    concatenated,
    group_maxima,
    group_numbers,
    shifted,
    with_fields,
)
from osimlint.detect.words import Ids, term_of
from osimlint.lexicon.words import FUNCTION_WORDS, UNKNOWN, Lexicon
from osimlint.model.adaptation import Adaptation
from osimlint.model.model import Model

_KEY_TERMS = 64
_MOST_USES = 40  # More tell nothing more.
_PRIOR_WORDS = 400  # Keeps the rates of a short text ordinary.
_REACH = 3000
_SUSPECT, _STRONG = 3, 8  # Log ratios.


class Support:
    """An adaptation, by the terms of one lexicon."""

    def __init__(self, adaptation: Adaptation, lexicon: Lexicon) -> None:
        def key(text: str) -> tuple[int, ...]:
            return tuple(term_of(word, lexicon.ids.get(word, UNKNOWN)) for word in text.split())

        self._support = {key(text): value for text, value in adaptation.support.items()}

    def of(self, before: Ids, first: Ids, last: Ids, after: Ids) -> list[float]:
        """A span of several words has the support of its pair, not of each word."""
        get = self._support.get
        return [
            get((b,), 0) + get((a, b), 0) + get((c, d), 0) if b == c else get((b, c), 0)
            for a, b, c, d in np.transpose([before, first, last, after]).tolist()
        ]


def in_document_order(scored: Sequence[ScoredPassage]) -> tuple[Evidence, Ids]:
    """All records, numbered by word of the document, and each one's passage."""
    owners = np.repeat(np.arange(len(scored)), [len(each.evidence) for each in scored])
    sizes = np.array([len(each.terms) for each in scored], np.intp)
    evidence = concatenated(each.evidence for each in scored if len(each.evidence))
    return shifted(evidence, (np.cumsum(sizes) - sizes)[owners]), owners


def document_evidence(
    model: Model, scored: Sequence[ScoredPassage], support: Support | None = None
) -> tuple[Evidence, Ids]:
    """The same, with the document's features filled in."""
    evidence, owners = in_document_order(scored)
    if not len(evidence):
        return evidence, owners
    terms = np.concatenate([*(passage.terms for passage in scored), [UNKNOWN]], dtype=np.int64)
    names = np.concatenate([*(passage.names for passage in scored), [False]])
    first, last = evidence["first"], evidence["last"]
    around = terms[first - 1], terms[first], terms[last], terms[last + 1]

    # Dialect, jargon and old spelling all show in this.
    unknown = ((terms < UNKNOWN) & ~names).sum()
    fields: dict[str, Any] = {
        "unknown_words": math.log((unknown + 1) / (len(terms) + _PRIOR_WORDS)),
        "name_uses": _log_uses(_counter(terms[names])(terms[first]) - names[first]),
        "support": support.of(*around) if support else 0,
    }
    ratios = group_maxima(evidence["log_ratio"], group_numbers(evidence))
    fields |= _suspect_rates(evidence, ratios, len(terms))
    # Suspect uses are not counted, so that an error which is made every time is still found.
    trusted = terms.copy()
    trusted[first[ratios > _SUSPECT]] = UNKNOWN
    fields |= _uses_elsewhere(model, evidence, terms, trusted, names)
    return with_fields(evidence, fields | _topic_fits(model, evidence, terms, trusted)), owners


def _suspect_rates(evidence: Evidence, ratios: NDArray[Any], size: int) -> dict[str, Any]:
    """Dialect, verse and old prose raise many weak suspects, and a rough draft many strong ones."""
    first = evidence["first"]
    span = np.minimum(first + _REACH, size) - np.maximum(first - _REACH, 0)

    def rate(is_counted: NDArray[np.bool_]) -> NDArray[np.float64]:
        marks = np.unique(first[is_counted])
        near = np.searchsorted(marks, first + _REACH) - np.searchsorted(marks, first - _REACH)
        return np.asarray(np.log((near - is_counted + 1) / (span + _PRIOR_WORDS)))

    return {
        "weak_suspects": rate((ratios > 0) & (ratios <= _STRONG)),
        "strong_suspects": rate(ratios > _STRONG),
    }


def _uses_elsewhere(
    model: Model, evidence: Evidence, terms: Ids, trusted: Ids, names: NDArray[np.bool_]
) -> dict[str, Any]:
    first, last = evidence["first"], evidence["last"]
    before, written, after = terms[first - 1], terms[first], terms[last + 1]
    candidate, candidate_last = evidence["candidate"], evidence["candidate_last"]
    pair_count, word_count = _counter(_pair(trusted[:-1], trusted[1:])), _counter(trusted[~names])
    counts = model.lexicon.counts
    is_trusted = trusted[first] != UNKNOWN

    def span_uses(start: Ids, end: Ids, is_pair: NDArray[np.bool_], own: Any) -> Ids:
        alone = (word_count(start) - own * ~names[first]) * ~_is_function_word(start)
        paired = (pair_count(_pair(start, end)) - own).clip(0)
        return np.asarray(np.where(is_pair, paired, alone))

    def pair_uses(start: Ids, end: Ids, own: Any) -> NDArray[np.float64]:
        sides = pair_count(_pair(before, start)), pair_count(_pair(end, after))
        return np.asarray(sum(_log_uses(each - own) for each in sides))

    uses = span_uses(written, terms[last], first != last, is_trusted)
    expected = counts[written.clip(0)] * (written >= 0) / counts.sum() * len(terms)
    suspected = terms[terms != trusted]
    return {
        "word_uses": _log_uses(uses),
        "word_keyness": np.log(np.maximum((uses + 1) / (expected + 1), 1)),
        "repeats": _log_uses(_counter(suspected)(written) - ~is_trusted)
        * ~_is_function_word(written),
        "candidate_uses": _log_uses(
            span_uses(candidate, candidate_last, candidate != candidate_last, 0)
        ),
        "word_pairs": pair_uses(written, terms[last], is_trusted),
        "candidate_pairs": pair_uses(candidate, candidate_last, 0),
    }


def _topic_fits(model: Model, evidence: Evidence, terms: Ids, trusted: Ids) -> dict[str, Any]:
    content, uses = np.unique(trusted[trusted >= FUNCTION_WORDS], return_counts=True)
    counts, vectors = model.lexicon.counts, model.space.vectors_by_id
    weights = np.log1p(uses) * np.log(counts[0] / (counts[content] + 1))
    key_terms = content[np.argsort(-weights, kind="stable")[:_KEY_TERMS]]
    written = terms[evidence["first"]].clip(UNKNOWN)
    is_other = key_terms != written[:, None]
    return {
        name: topic_fit(vectors(ids) @ vectors(key_terms).T * is_other) * (ids != UNKNOWN)
        for name, ids in (("word_topic", written), ("candidate_topic", evidence["candidate"]))
    }


def _is_function_word(terms: Ids) -> NDArray[np.bool_]:
    return (terms >= 0) & (terms < FUNCTION_WORDS)


def _pair(first: Ids, second: Ids) -> NDArray[np.int64]:
    """One number for two terms. Two function words in a row say nothing about a document."""
    idle = (first == UNKNOWN) | (second == UNKNOWN)
    idle |= _is_function_word(first) & _is_function_word(second)
    return np.where(idle, UNKNOWN, (first.astype(np.int64) << 32) + second)


def _counter(among: NDArray[Any]) -> Callable[[NDArray[Any]], Ids]:
    ordered = np.sort(among)

    def count(wanted: NDArray[Any]) -> Ids:
        uses = np.searchsorted(ordered, wanted, "right") - np.searchsorted(ordered, wanted)
        return np.asarray(uses * (wanted != UNKNOWN))

    return count


def _log_uses(uses: Ids) -> NDArray[np.float64]:
    return np.asarray(np.log1p(uses.clip(0, _MOST_USES)))
