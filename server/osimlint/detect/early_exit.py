"""Runs the tagger's lower layers, and says what they and the counts make of every word."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from osimlint.detect.context import FIT_WEIGHT, collocations, topic_fits
from osimlint.detect.words import Case, Ids, Words, sentence_cased
from osimlint.lexicon.error_model import updated_log_rates
from osimlint.lexicon.words import RAREST_COUNT, UNKNOWN
from osimlint.model.model import Model
from osimlint.model.piece_table import Floats
from osimlint.model.tagger import LowerStates

FEATURES = (
    *("early_logit", "logit_before", "logit_after", "usual_logit"),
    *("word_count", "word_length", "unknown", "name", "title", "capitals", "word_fit"),
    *("before_count", "before_excess", "after_count", "after_excess"),
    *("known_sources", "best_rate", "best_excess", "best_fit", "best_lead", "known_lead"),
    *("form_count", "variant_count", "restored_share"),
)
_FIRST_LOOKALIKES = 4
_NO_RATE = -15


class Lower(NamedTuple):
    states: list[LowerStates]
    places: Ids
    last_places: Ids
    """Where each word's first and last piece are in its passage."""
    logits: Floats
    usual_logits: Floats
    """For each word, the median of its passage."""


def run_lower(model: Model, words: Words) -> Lower:
    pieces = list(map(model.tokenizer.of_text, sentence_cased(words)))
    states = model.tagger.lower([each.ids for each in pieces])
    places, last_places = np.zeros((2, len(words.ids)), np.intp)
    logits, usual = np.zeros((2, len(words.ids)), np.float32)
    for span, each, state in zip(words.spans(), pieces, states, strict=True):
        if span.start < span.stop:
            places[span] = np.searchsorted(each.ends, words.starts[span], "right")
            last_places[span] = np.searchsorted(each.ends, words.ends[span], "right") - 1
            logits[span] = found = state.early_logits[places[span]]
            usual[span] = np.sort(found)[len(found) // 2]
    return Lower(states, places, last_places, logits, usual)


def word_features(model: Model, words: Words, lower: Lower, at: Ids) -> NDArray[np.float64]:
    """A row of `FEATURES` for each place. Only a word's few likeliest look-alikes have a say."""
    ids = words.ids[at]
    others, rates, weights = _likeliest(model, ids)
    compared = np.column_stack([ids, others])
    places, flat = np.repeat(at, compared.shape[1]), compared.ravel()
    pairs = collocations(model, words.before[places], flat, flat, words.after[places])
    pairs = pairs.reshape(4, *compared.shape)
    vectors = model.space.vectors_by_id(flat) * (flat != UNKNOWN)[:, None]
    fits = topic_fits(model, words, places, vectors).reshape(compared.shape)
    excess = pairs[1] + pairs[3]
    support = excess + FIT_WEIGHT / 2 * fits
    leads = support[:, 1:] - support[:, :1] + rates / 2
    owners = words.owners[at]
    neighbours = np.clip([at - 1, at + 1], words.bounds[owners], words.bounds[owners + 1] - 1)
    columns = [
        lower.logits[at],
        *lower.logits[neighbours],
        lower.usual_logits[at],
        np.log1p(model.lexicon.counts[ids] * (ids != UNKNOWN), dtype=np.float64),
        np.log(words.ends[at] - words.starts[at]),
        ids == UNKNOWN,
        *(words.cases[at] == case for case in (Case.NAME, Case.TITLE, Case.CAPITALS)),
        fits[:, 0],
        *pairs[:, :, 0],
        np.log1p(weights.sum(1)),
        rates.max(1),
        excess[:, 1:].max(1),
        fits[:, 1:].max(1),
        leads.max(1),
        leads[:, _FIRST_LOOKALIKES:].max(1),
        *np.log(model.lexicon.spelling_counts(words.folded, words.ids)[:, at] + RAREST_COUNT),
        words.restored_share[at],
    ]
    return np.stack(columns, 1, dtype=np.float64)


def _likeliest(model: Model, ids: Ids) -> tuple[Ids, NDArray[np.float64], Floats]:
    """The first of each word's list and then its known confusions, with their log rates."""
    lexicon, errors = model.lexicon, model.errors
    rows = np.where((ids != UNKNOWN) & (ids < lexicon.table_size), ids, lexicon.table_size)
    entries = lexicon.table_offsets[rows, None] + np.arange(_FIRST_LOOKALIKES)
    filled = entries < lexicon.table_offsets.take(rows + 1, mode="clip")[:, None]
    listed, error_types = (each.take(entries, mode="clip") for each in lexicon.table)
    rates = errors.tables.log_rates(error_types, lexicon.counts[ids, None], lexicon.counts[listed])
    weights = errors.likeliest_weights[ids]
    return (
        np.hstack([np.where(filled, listed.astype(np.intp), UNKNOWN), errors.likeliest[ids]]),
        np.hstack(
            [
                np.where(filled, updated_log_rates(rates, 0), _NO_RATE),
                np.log(weights + np.exp(_NO_RATE)),
            ]
        ),
        weights,
    )
