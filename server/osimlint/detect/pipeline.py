"""The stages that depend on one passage alone. Linting, calibration and `explain` all call these.

words → early exit → candidate edits → first stage → language model
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from osimlint.detect.early_exit import FEATURES, Lower, run_lower, word_features
from osimlint.detect.edits.clitics import clitic_edits, suspect_respacings
from osimlint.detect.edits.doubles import doubled_edits
from osimlint.detect.edits.lookalikes import lookalike_edits, with_lookalikes
from osimlint.detect.edits.phrases import phrase_edits
from osimlint.detect.edits.spacing import joined_edits, split_edits
from osimlint.detect.evidence import (
    LANGUAGE_MODEL,
    NO_EVIDENCE,
    Evidence,
    ScoredPassage,
    concatenated,
    group_maxima,
    group_numbers,
    ranks,
    scored_passages,
    shifted,
    taken,
    with_fields,
)
from osimlint.detect.features import described
from osimlint.detect.scorers import Odds, Scorer, Scorers
from osimlint.detect.words import Ids, Words, read_words
from osimlint.model.language_model import LanguageModel
from osimlint.model.model import Model
from osimlint.model.tagger import Tags
from osimlint.prose.passages import Passage

_SPACING_SOURCES = (split_edits, joined_edits, doubled_edits)
_MOST_ALTERNATIVES = 3
_WITHIN = 3.0  # An edit this far behind the best of its group seldom overtakes it.


def score_passages(
    model: Model, scorers: Scorers, passages: Sequence[Passage]
) -> list[ScoredPassage]:
    """Takes as many passages as the tagger does in one run."""
    words, thresholds = read_words(model.lexicon, passages), scorers.thresholds
    edits = NO_EVIDENCE
    if words.readable.any():
        lower = run_lower(model, words)
        suspects = early_exit(model, words, lower, scorers.early_exit, thresholds["early_exit"])
        edits = candidate_edits(model, words, lower, suspects)
        edits = taken(edits, first_stage(edits, scorers.first_stage, thresholds["first_stage"]))
    scored = [
        with_likelihoods(model.language_model, text, each) if len(each) else each
        for text, each in zip(words.texts, by_passage(words, edits), strict=True)
    ]
    return scored_passages(words, scored)


def early_exit(model: Model, words: Words, lower: Lower, scorer: Scorer, threshold: float) -> Ids:
    """The words that are worth the tagger's upper layers."""
    at = np.flatnonzero(words.searchable())
    wanted = list(map(FEATURES.index, scorer.inputs))
    scores = scorer.score(word_features(model, words, lower, at).take(wanted, 1))
    return at.compress(scores > threshold)


def candidate_edits(model: Model, words: Words, lower: Lower, suspects: Ids) -> Evidence:
    """In the order of the text. Only the `suspects` are set beside their look-alikes."""
    phrases = phrase_edits(model, words)
    sources = _SPACING_SOURCES if model.errors.tables.spacing else ()
    edits = concatenated(
        [*_tagged_edits(model, words, lower, suspects), *(each(model, words) for each in sources)]
    )
    # A phrase takes its words, or the same correction would compete with itself.
    free = (edits["first"] < phrases["first"][:, None]) | (edits["last"] > phrases["last"][:, None])
    edits = concatenated([taken(edits, np.asarray(free.all(0))), phrases])
    if not len(edits):
        return edits
    return described(model, words, lower, taken(edits, np.argsort(edits["first"], kind="stable")))


def _tagged_edits(model: Model, words: Words, lower: Lower, suspects: Ids) -> list[Evidence]:
    """Look-alikes and clitics share one run of the upper layers."""
    suspects = with_lookalikes(model, words, suspects)
    respacings = suspect_respacings(model, words, lower)
    tagged = [*zip(suspects, lower.places[suspects], strict=True)]
    tagged += [(each.last, each.place) for each in respacings]
    if not tagged:
        return []
    at, places = np.array(tagged).T
    tags, count = _run_upper(model, lower, words.owners[at], places), len(suspects)
    return [
        lookalike_edits(model, words, suspects, tags.taken(slice(count))),
        clitic_edits(model, words, lower, respacings, tags.taken(slice(count, None))),
    ]


def _run_upper(model: Model, lower: Lower, owners: Ids, places: Ids) -> Tags:
    keys, rows = np.unique(owners << 32 | places, return_inverse=True)
    passages = list(dict.fromkeys((keys >> 32).tolist()))
    return model.tagger.upper(
        [lower.states[each] for each in passages],
        [keys[keys >> 32 == each] & 0xFFFFFFFF for each in passages],
    ).taken(rows)


def first_stage(edits: Evidence, scorer: Scorer, threshold: float) -> NDArray[np.bool_]:
    """Which edits are worth the language model: the leaders of each group that has a good one."""
    odds, groups = scorer.odds(edits), group_numbers(edits)
    return leaders(odds, groups) & (group_maxima(odds, groups) > threshold)


def leaders(odds: Odds, groups: Ids) -> NDArray[np.bool_]:
    is_close = odds > group_maxima(odds, groups) - _WITHIN
    return np.asarray(is_close & (ranks(odds, groups) < _MOST_ALTERNATIVES))


def by_passage(words: Words, edits: Evidence) -> list[Evidence]:
    cuts = np.searchsorted(edits["first"], words.bounds).tolist()
    return [
        shifted(edits[start:end], -first) if start < end else NO_EVIDENCE
        for (start, end), first in zip(pairwise(cuts), words.bounds, strict=False)
    ]


def with_likelihoods(language_model: LanguageModel, text: str, edits: Evidence) -> Evidence:
    """One run of the language model for each group of one passage's edits."""
    if not len(edits):
        return edits
    rows = []
    for group in np.split(edits, np.flatnonzero(np.diff(group_numbers(edits))) + 1):
        start, end = int(group["start"].min()), int(group["end"].max())
        spans = group[["start", "end", "replacement"]].tolist()
        alternatives = [text[start:first] + meant + text[last:end] for first, last, meant in spans]
        written, *others = language_model.log_likelihoods(
            text[:start], [text[start:end], *alternatives], text[end:]
        )
        rows += [(*written, *other, other.sum() - written.sum()) for other in others]
    return with_fields(edits, dict(zip(LANGUAGE_MODEL, np.transpose(rows), strict=True)))
