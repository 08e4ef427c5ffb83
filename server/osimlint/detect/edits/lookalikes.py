"""Edits that put a look-alike in a word's place: the best few, by the tagger and the context."""

import numpy as np

from osimlint.detect.context import FIT_WEIGHT, collocations, topic_fits
from osimlint.detect.evidence import NO_EVIDENCE, Evidence, group_maxima, ranks, records
from osimlint.detect.words import Ids, Words
from osimlint.lexicon.error_model import updated_log_rates
from osimlint.lexicon.error_types import ErrorType
from osimlint.lexicon.words import FUNCTION_WORDS, UNKNOWN
from osimlint.model.candidate_tokens import USUAL_COUNT, CandidateTokens
from osimlint.model.model import Model
from osimlint.model.tagger import Tags

_SHORTLIST = 3  # By the tagger's margin, and as many again with topic and collocations added.
_CONTEXT_WEIGHT = 1.5


def with_lookalikes(model: Model, words: Words, suspects: Ids) -> Ids:
    return suspects[[_has_lookalikes(model, words, at) for at in suspects.tolist()]]


def lookalike_edits(model: Model, words: Words, suspects: Ids, tags: Tags) -> Evidence:
    lexicon, space = model.lexicon, model.space
    if not len(suspects):
        return NO_EVIDENCE
    written = [words.folded[at] for at in suspects.tolist()]
    lists = [lexicon.lookalikes(word).ids for word in written]
    rows = np.repeat(np.arange(len(lists)), list(map(len, lists)))
    ids, places = np.concatenate(lists).astype(np.intp), suspects[rows]
    tokens = CandidateTokens(
        *map(np.concatenate, zip(*map(model.candidate_tokenizer.lookalikes, written), strict=True))
    )
    counts = np.array(list(map(lexicon.count_of, written)), np.float32)
    margins = model.tagger.margins(tags, counts, tokens, rows)

    own_vectors, vectors = space.vectors_by_id(words.ids[suspects]), space.vectors_by_id(ids)
    for at in np.flatnonzero(words.ids[suspects] == UNKNOWN).tolist():
        own_vectors[at] = space.vectors([written[at]])[0]
    fits = topic_fits(model, words, places, vectors)
    pairs = collocations(model, words.before[places], ids, ids, words.after[places])
    context = FIT_WEIGHT * fits + pairs[1] + pairs[3]
    known = (model.errors.likeliest[words.ids[places]] == ids[:, None]).any(1)
    rankings = (margins, margins + _CONTEXT_WEIGHT * context)
    chosen = known | np.any([ranks(each, rows) < _SHORTLIST for each in rankings], 0)
    best = np.flatnonzero(chosen)
    indices = best - np.searchsorted(rows, rows[best])
    triples = list(zip(rows[best].tolist(), indices.tolist(), ids[best].tolist(), strict=True))
    meant = [lexicon.spell(written[row], index, each) for row, index, each in triples]
    kept = [
        not _is_inflection(model, written[row], spelling, each, error_type)
        for (row, _, each), spelling, error_type in zip(
            triples, meant, tokens.error_types[best], strict=True
        )
    ]
    best, meant = best[kept], [each for each, keep in zip(meant, kept, strict=True) if keep]

    row, errors = rows[best], model.errors
    strings = [(written[at], each) for at, each in zip(row.tolist(), meant, strict=True)]
    meant_counts = USUAL_COUNT * np.exp(tokens.log_counts[best])
    rates = errors.tables.log_rates(tokens.error_types[best], counts[row], meant_counts)
    letters = np.array([errors.letter_factor(*pair) for pair in strings])
    sources = [errors.weight(*map(lexicon.entry_of, pair)) for pair in strings]
    return records(
        first=places[best],
        last=places[best],
        candidate=ids[best],
        candidate_last=ids[best],
        error_type=tokens.error_types[best],
        replacement=meant,
        word_count=np.log1p(counts[row]),
        candidate_count=np.log1p(meant_counts),
        candidate_pieces=tokens.sizes[best],
        error_rate=rates,
        letter_factor=letters,
        pair_rate=updated_log_rates(rates + letters, sources),
        error_logit=tags.error_logits[row],
        margin=margins[best],
        lead=(margins - group_maxima(margins, rows))[best],
        word_fit=topic_fits(model, words, suspects, own_vectors)[row],
        candidate_fit=fits[best],
        fit_lead=(fits - group_maxima(fits, rows))[best],
        cosine=np.vecdot(vectors[best], own_vectors[row]),
        shared_root=[
            own != UNKNOWN and space.share_root(own, other)
            for own, other in zip(words.ids[places[best]].tolist(), ids[best].tolist(), strict=True)
        ],
    )


def _has_lookalikes(model: Model, words: Words, at: int) -> bool:
    # A string that is not even built from known roots is a spell checker's business.
    is_word = words.ids[at] != UNKNOWN or words.restorable[at]
    is_word = is_word or model.analyser.analyse(words.folded[at]).known
    return is_word and len(model.lexicon.lookalikes(words.folded[at]).ids) > 0


def _is_inflection(model: Model, word: str, meant: str, meant_id: int, error_type: int) -> bool:
    """The table leaves out the forms that WordNet knows, but not those of newer words."""
    if model.lexicon.without_diacritics(word) == model.lexicon.without_diacritics(meant):
        return False
    if (word_id := model.lexicon.id_of(word)) == UNKNOWN:
        return model.analyser.analyse(word).headword == model.analyser.analyse(meant).headword
    return (
        model.space.share_headword(word_id, meant_id)
        and error_type not in (ErrorType.SAME_SOUND, ErrorType.APOSTROPHE)
        and min(word_id, meant_id) >= FUNCTION_WORDS  # As in "it" for "it's".
        and not model.errors.weight(*map(model.lexicon.entry_of, (word, meant)))
    )
