"""Describes edits of any kind, by their spelling, their place and their neighbours."""

import re

import numpy as np

from osimlint.detect import evidence
from osimlint.detect.context import collocations
from osimlint.detect.early_exit import Lower
from osimlint.detect.evidence import Evidence, with_fields
from osimlint.detect.words import Case, Words
from osimlint.lexicon.words import Lexicon
from osimlint.model.model import Model
from osimlint.prose.words import is_quoted

_SENTENCE_CLOSE = re.compile(r"[.!?:…][\"')\]*]*$")
_SPELLING = ("length_change", "same_start", "same_end")
_SOURCES = ("sources", "reverse_sources", "word_sources", "listed")
_PLACE = ("capital", "capital_next", "set_off", "quoted")


def described(model: Model, words: Words, lower: Lower, edits: Evidence) -> Evidence:
    """The edits come with folded replacements, and leave with them in the text's case."""
    first, last = edits["first"].astype(np.intp), edits["last"].astype(np.intp)
    owners, starts, ends = words.owners[first], words.starts[first], words.ends[last]
    spans = list(zip(first.tolist(), last.tolist(), strict=True))
    places = {span: _place(words, *span) for span in set(spans)}
    pairs = [
        (" ".join(words.folded[start : end + 1]), meant)
        for (start, end), meant in zip(spans, edits["replacement"].tolist(), strict=True)
    ]
    spelling = [(abs(len(a) - len(b)), a[0] == b[0], a[-1] == b[-1]) for a, b in pairs]
    sources = np.log1p([model.errors.counts(*pair) for pair in pairs])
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
                _cased(model.lexicon, words, *span, meant) if places[span][0] else meant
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


def _cased(lexicon: Lexicon, words: Words, first: int, last: int, meant: str) -> str:
    """Of a span that starts with a capital."""
    if words.cases[last] in (Case.TITLE, Case.NAME):
        return " ".join(lexicon.match_case(part, "A") for part in meant.split())
    return lexicon.match_case(meant, "A")
