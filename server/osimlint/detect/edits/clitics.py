"""Edits for a clitic that was written as a suffix, and for a suffix that was written apart."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from osimlint.detect.early_exit import Lower
from osimlint.detect.evidence import JOINED, NO_EVIDENCE, SPLIT, Evidence, records
from osimlint.detect.words import Case, Words
from osimlint.lexicon.clitics import Respelling
from osimlint.lexicon.error_types import shared_start
from osimlint.lexicon.words import RAREST_COUNT, UNKNOWN, Lexicon
from osimlint.model.candidate_tokens import one_piece_candidates
from osimlint.model.model import Model
from osimlint.model.pieces import PieceTokenizer
from osimlint.model.tagger import Tags

# The tagger gives true log odds, and a lower early logit is an error about once in 150 times.
_LOWEST_LOGIT = -5
_WIDEST_MARGIN = 15


class Respacing(NamedTuple):
    """The tagger judges it at the last piece that changes, which `place` gives in its passage."""

    first: int
    last: int
    meant: Respelling
    place: int
    piece: int
    """What would stand there."""
    added_pieces: int


def find_respellings(lexicon: Lexicon, words: Words) -> Iterator[tuple[int, int, Respelling]]:
    """The first and last word of each span that could be spaced otherwise."""
    if not (clitics := lexicon.clitics):
        return
    for at in np.flatnonzero(words.in_scope).tolist():
        word = words.folded[at]
        if (words.readable[at] or "'" in word) and (apart := clitics.apart(word)):
            yield at, at, apart
        if words.links[at] == " " and words.cases[at + 1] != Case.ACRONYM:
            is_name = words.cases[at] in (Case.NAME, Case.ACRONYM) or (
                words.ids[at] == UNKNOWN and not words.written(at, at).islower()
            )
            if together := clitics.together(word, words.folded[at + 1], is_name=is_name):
                yield at, at + 1, together


def last_change(
    tokenizer: PieceTokenizer, lexicon: Lexicon, written: str, meant: str, places: range
) -> tuple[int, int, int]:
    """The last piece that changes, among the last word's `places`, then what would stand there,
    and how many pieces are added."""
    old, new = map(tokenizer.of_word, (written, lexicon.in_place_of(written, meant)))
    kept = shared_start(old[:0:-1], new[:0:-1])
    return max(places.stop - 1 - kept, places.start), new[-1 - kept], len(new) - len(old)


def suspect_respacings(model: Model, words: Words, lower: Lower) -> list[Respacing]:
    """Those that pass the early exit. A tagger that was never shown any has no say on them."""
    found = []
    for first, last, meant in (
        find_respellings(model.lexicon, words) if model.tagger.knows_clitics else ()
    ):
        written = words.written(first, last)
        places = range(lower.places[last], lower.last_places[last] + 1)
        place, *change = last_change(
            model.tokenizer, model.lexicon, written, meant.spelling, places
        )
        is_wrong = meant.is_set_form or (words.ids[first] == UNKNOWN and written.islower())
        if is_wrong or lower.states[words.owners[last]].early_logits[place] > _LOWEST_LOGIT:
            found.append(Respacing(first, last, meant, place, *change))
    return found


def clitic_edits(
    model: Model, words: Words, lower: Lower, found: list[Respacing], tags: Tags
) -> Evidence:
    if not found:
        return NO_EVIDENCE
    lexicon = model.lexicon
    first, last, pieces = np.array([(x.first, x.last, x.piece) for x in found]).T
    meant = [each.meant.spelling.split() for each in found]
    ids = np.array([[lexicon.id_of(parts[0]), lexicon.id_of(parts[-1])] for parts in meant])
    # Of the word with its suffix on one side, and of the word before the clitic on the other.
    counts = np.array([lexicon.count_of(words.folded[at]) for at in first])
    meant_counts = np.array([lexicon.count_of(parts[0]) for parts in meant])
    tagged_counts = np.array([lexicon.count_of(words.folded[at]) for at in last], np.float32)
    rows = np.arange(len(found))
    margins = model.tagger.margins(tags, tagged_counts, one_piece_candidates(pieces), rows)
    early = np.array([lower.states[words.owners[x.last]].early_logits[x.place] for x in found])
    return records(
        first=first,
        last=last,
        candidate=ids[:, 0],
        candidate_last=ids[:, 1],
        error_type=np.where(first == last, JOINED, SPLIT),
        replacement=[each.meant.spelling for each in found],
        word_count=np.log1p(counts),
        candidate_count=np.log1p(meant_counts),
        form_lead=np.log((meant_counts + RAREST_COUNT) / (counts + RAREST_COUNT)),
        candidate_pieces=[each.added_pieces for each in found],
        listed=[each.meant.is_set_form for each in found],
        clitic_early_logit=early,
        clitic_logit=tags.error_logits,
        clitic_margin=margins.clip(-_WIDEST_MARGIN, _WIDEST_MARGIN),
    )
