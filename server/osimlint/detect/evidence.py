"""The record that holds one candidate edit, and all that is known about it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from osimlint.codes import Code
from osimlint.detect.words import Case, Flags, Ids, Words, term_of
from osimlint.lexicon.error_types import ErrorType
from osimlint.lexicon.words import UNKNOWN

# An edit's error type is a look-alike's, or one of these.
SPLIT, JOINED, DOUBLED, PHRASE, ERROR_TYPES = range(len(ErrorType), len(ErrorType) + 5)
EDIT_CODES: dict[int, Code] = {
    SPLIT: "split-word",
    JOINED: "joined-words",
    DOUBLED: "doubled-word",
    PHRASE: "misheard-phrase",
}
LONGEST_REPLACEMENT = 48

# The span, in words and in characters, and the ids of the replacement's first and last word.
_IDENTITY = ("first", "last", "start", "end", "candidate", "candidate_last", "error_type")
SHAPE = (
    *("split", "joined", "doubled", "phrase"),
    *("word_count", "candidate_count", "rarer_part_count", "word_excess", "candidate_excess"),
    *("word_length", "length_change", "same_start", "same_end", "candidate_pieces"),
    *("capital", "capital_next", "name", "title", "capitals"),
    *("set_off", "quoted", "fragment", "strangeness", "non_word"),
    *("adds_diacritics", "drops_diacritics", "restored_share"),
)
ERROR_MODEL = (
    *("error_rate", "letter_factor", "pair_rate"),
    *("sources", "reverse_sources", "word_sources", "listed"),
)
TAGGER = ("early_logit", "usual_logit", "error_logit", "margin", "lead")
CLITICS = ("clitic_early_logit", "clitic_logit", "clitic_margin", "form_lead")
ROOTS = ("word_fit", "candidate_fit", "fit_lead", "cosine", "shared_root")
# For each of the two spans with each neighbour: the pair's log count, and its excess over chance.
COLLOCATIONS = tuple(
    f"{word}_{side}_{measure}"
    for word in ("word", "candidate")
    for side in ("before", "after")
    for measure in ("count", "excess")
)
# The two parts of each log-likelihood, and by how much the candidate's sum leads.
LANGUAGE_MODEL = ("word_head", "word_tail", "candidate_head", "candidate_tail", "log_ratio")
DOCUMENT = (
    *("unknown_words", "weak_suspects", "strong_suspects"),
    *("word_uses", "word_keyness", "candidate_uses", "name_uses", "repeats"),
    *("word_pairs", "candidate_pairs"),
)
TOPIC = ("word_topic", "candidate_topic")

FIRST_STAGE_FEATURES = SHAPE + ERROR_MODEL + TAGGER + CLITICS + ROOTS + COLLOCATIONS
FEATURES = FIRST_STAGE_FEATURES + LANGUAGE_MODEL + DOCUMENT + TOPIC
EVIDENCE = np.dtype(
    [(name, "<i4") for name in _IDENTITY]
    + [(name, "<f4") for name in FEATURES]
    + [("support", "<f4")]  # An adaptation's log odds for the text as it stands.
    + [("replacement", f"<U{LONGEST_REPLACEMENT}")]
)
Evidence = NDArray[Any]
NO_EVIDENCE: Evidence = np.zeros(0, EVIDENCE)


class ScoredPassage(NamedTuple):
    """All that is kept of a passage: its words' terms, which of them are names, and its edits."""

    terms: NDArray[np.int32]
    names: Flags
    evidence: Evidence


def records(**fields: ArrayLike) -> Evidence:
    return with_fields(np.zeros(np.size(fields["first"]), EVIDENCE), fields)


def with_fields(evidence: Evidence, fields: Mapping[str, ArrayLike]) -> Evidence:
    changed = concatenated([evidence])
    for name, values in fields.items():
        changed[name] = values
    return changed


def concatenated(parts: Iterable[Evidence]) -> Evidence:
    """As bytes, because NumPy would compare every field's type for every part."""
    return np.frombuffer(bytearray().join(part.tobytes() for part in parts), EVIDENCE)


def taken(evidence: Evidence, rows: NDArray[Any]) -> Evidence:
    """`evidence[rows]`, without NumPy's copying field by field."""
    return np.asarray(evidence.view(f"V{EVIDENCE.itemsize}")[rows]).view(EVIDENCE)


def shifted(evidence: Evidence, words: ArrayLike) -> Evidence:
    return with_fields(evidence, {name: evidence[name] + words for name in ("first", "last")})


def group_numbers(evidence: Evidence) -> Ids:
    """Edits that overlap compete, and make one group. Groups stand in the text's order."""
    reach = np.maximum.accumulate(np.append(np.intp(-1), evidence["last"]))[:-1]
    return np.asarray(np.cumsum(evidence["first"] > reach) - 1)


def ranks(scores: NDArray[Any], groups: Ids) -> Ids:
    """Each score's place in its group, from 0 for the highest. `groups` is sorted."""
    places = np.empty(len(groups), np.intp)
    places[np.lexsort((-scores, groups))] = np.arange(len(groups)) - np.searchsorted(groups, groups)
    return places


def group_maxima(scores: NDArray[Any], groups: Ids) -> NDArray[Any]:
    """For each score, the highest in its group."""
    return np.asarray(scores[np.lexsort((-scores, groups))][np.searchsorted(groups, groups)])


def scored_passages(words: Words, evidence: Sequence[Evidence]) -> list[ScoredPassage]:
    """`evidence` has each passage's, with its words numbered from 0."""
    terms = words.ids.astype(np.int32)
    for at in np.flatnonzero(terms == UNKNOWN).tolist():
        terms[at] = term_of(words.folded[at], UNKNOWN)
    names = np.isin(words.cases, (Case.NAME, Case.ACRONYM))
    names |= (words.cases != Case.ORDINARY) & (words.ids == UNKNOWN)
    return [
        ScoredPassage(terms[span].copy(), names[span].copy(), each)
        for span, each in zip(words.spans(), evidence, strict=True)
    ]
