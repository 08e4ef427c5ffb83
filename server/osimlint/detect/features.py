"""Describes edits of any kind, by their spelling, their place and their neighbours."""

import re

import numpy as np

from osimlint.detect import evidence
from osimlint.detect.context import collocations
from osimlint.detect.early_exit import Lower
from osimlint.detect.evidence import Evidence, with_fields
from osimlint.detect.words import Case, Words
from osimlint.lexicon.words import UNKNOWN, Lexicon
from osimlint.model.model import Model
from osimlint.prose.words import is_quoted

_SENTENCE_CLOSE = re.compile(r"[.!?:…][\"')\]*]*$")
_SPELLING = ("length_change", "same_start", "same_end", "adds_diacritics", "drops_diacritics")
_SOURCES = ("sources", "reverse_sources", "word_sources", "listed")
_PLACE = ("capital", "capital_next", "set_off", "quoted")


def described(model: Model, words: Words, lower: Lower, edits: Evidence) -> Evidence:
    """The edits come with folded replacements, and leave with them in the text's case."""
    lexicon = model.lexicon
    first, last = edits["first"].astype(np.intp), edits["last"].astype(np.intp)
    owners, starts, ends = words.owners[first], words.starts[first], words.ends[last]
    spans = list(zip(first.tolist(), last.tolist(), strict=True))
    places = {span: _place(words, *span) for span in set(spans)}
    pairs = [
        (" ".join(words.folded[start : end + 1]), meant)
        for (start, end), meant in zip(spans, edits["replacement"].tolist(), strict=True)
    ]
    spelling = [_spelling(lexicon, *pair) for pair in pairs]
    sources = np.log1p([model.errors.counts(*map(lexicon.entry_of, pair)) for pair in pairs])
    sources[:, _SOURCES.index("listed")] += np.log1p(edits["listed"])
    before, after = words.before[first], words.after[last]
    neighbours = (
        *collocations(model, before, words.ids[first], words.ids[last], after),
        *collocations(model, before, edits["candidate"], edits["candidate_last"], after),
    )
    is_open = np.array([not _SENTENCE_CLOSE.search(text[-12:]) for text in words.texts])
    return with_fields(
        edits,
        {
            "start": starts,
            "end": ends,
            "replacement": [
                _in_place(lexicon, words, *span, meant)
                for span, (_, meant) in zip(spans, pairs, strict=True)
            ],
            "split": edits["error_type"] == evidence.SPLIT,
            "joined": edits["error_type"] == evidence.JOINED,
            "doubled": edits["error_type"] == evidence.DOUBLED,
            "phrase": edits["error_type"] == evidence.PHRASE,
            "word_length": np.log(ends - starts),
            "name": words.cases[first] == Case.NAME,
            "title": words.cases[first] == Case.TITLE,
            "capitals": words.cases[first] == Case.CAPITALS,
            "fragment": is_open[owners],
            "strangeness": words.strangeness[first],
            "non_word": words.ids[first] == UNKNOWN,
            "restored_share": words.restored_share[first],
            "early_logit": np.maximum(lower.logits[first], lower.logits[last]),
            "usual_logit": lower.usual_logits[first],
            **dict(zip(_SPELLING, np.transpose(spelling), strict=True)),
            **dict(zip(_SOURCES, sources.T, strict=True)),
            **dict(zip(_PLACE, np.transpose([places[span] for span in spans]), strict=True)),
            **dict(zip(evidence.COLLOCATIONS, neighbours, strict=True)),
        },
    )


def _place(words: Words, first: int, last: int) -> tuple[bool, bool, bool, bool]:
    text, start, end = words.texts[words.owners[first]], words.starts[first], words.ends[last]
    marks = text[start - 1 : start] + text[end : end + 1]
    return (
        text[start].isupper(),
        text[end + 1 : end + 2].isupper(),
        any(mark in marks for mark in "\"'-*"),
        is_quoted(text, start),
    )


def _spelling(lexicon: Lexicon, written: str, meant: str) -> tuple[int, bool, bool, bool, bool]:
    is_variant = lexicon.without_diacritics(written) == lexicon.without_diacritics(meant)
    changed = [b for a, b in zip(written, meant, strict=True) if a != b] if is_variant else []
    return (
        abs(len(written) - len(meant)),
        written[0] == meant[0],
        written[-1] == meant[-1],
        not all(map(str.isascii, changed)),
        any(map(str.isascii, changed)),
    )


def _in_place(lexicon: Lexicon, words: Words, first: int, last: int, meant: str) -> str:
    is_title = words.cases[last] in (Case.TITLE, Case.NAME)
    return lexicon.in_place_of(words.written(first, last), meant, is_title=is_title)
