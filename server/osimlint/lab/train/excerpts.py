"""Cuts from a corpus's paragraphs what real files have and it lacks: headings, lone sentences."""

import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from osimlint.lab.labelled import Item
from osimlint.lexicon.words import FUNCTION_WORDS, Lexicon
from osimlint.prose.words import SENTENCE_END

_HEADING_WORDS = range(1, 9)
_TITLE_SHARE, _CAPITALS_SHARE = 0.45, 0.15
_MINOR_WORDS = 25  # The commonest stay in lower case in a title.


def headings_and_sentences(
    items: Sequence[Item], lexicon: Lexicon, rng: random.Random
) -> list[Item]:
    """Give each excerpt a heading cut from its own text, or cut a single paragraph down."""

    def varied(item: Item) -> Item:
        sentence = rng.choice(sentences(rng.choice(item.blocks)))
        if len(item.blocks) > 1:
            titles = (
                heading(rng.choice(sentences(each)), lexicon, rng) for each in item.blocks[::3]
            )
            return replace(item, blocks=(*filter(None, titles), *item.blocks))
        chance = rng.random()
        if chance < 0.15:
            return replace(item, blocks=(heading(sentence, lexicon, rng) or sentence,))
        return replace(item, blocks=(sentence,)) if chance < 0.45 else item

    return list(map(varied, items))


def sentences(text: str) -> list[str]:
    starts = [0, *(end.end() for end in SENTENCE_END.finditer(text)), len(text)]
    return [text[start:end].strip() for start, end in pairwise(starts) if start < end]


def heading(sentence: str, lexicon: Lexicon, rng: random.Random) -> str:
    """The start of a sentence or a stretch of it, up to a content word."""
    words = sentence.split()
    start = rng.choice([0, rng.randrange(len(words))])
    words = words[start : start + rng.choice(_HEADING_WORDS)]

    def is_common(word: str, rank: int) -> bool:
        return 0 <= lexicon.id_of(lexicon.fold(word)) < rank

    while words and is_common(words[-1], FUNCTION_WORDS):
        words.pop()
    while start and words and is_common(words[0], FUNCTION_WORDS):
        del words[0]
    words[:1] = [lexicon.match_case(each, "A") for each in words[:1]]
    chance = rng.random()
    if chance < _TITLE_SHARE:
        words = [
            each if is_common(each, _MINOR_WORDS) else lexicon.match_case(each, "A")
            for each in words
        ]
    text = " ".join(words).rstrip(".,;:")
    return "".join(map(lexicon.capitalise, text)) if chance > 1 - _CAPITALS_SHARE else text


def sentence_at(text: str, at: int) -> slice:
    """The sentence that holds a place, without the space after it."""
    ends = [end.end() for end in SENTENCE_END.finditer(text)]
    start = max((end for end in ends if end <= at), default=0)
    return slice(start, min((end - 1 for end in ends if end > at), default=len(text)))
