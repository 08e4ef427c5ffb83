"""Chooses the language of each block by the signs in its words. No model has a part in this."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from osimlint.prose.signs import DEFAULT_LANGUAGE, known_languages, lower_case, signs_of
from osimlint.prose.words import CODE, find_words

_SAMPLE = 600  # Characters from the start of a block.
_OBVIOUS = 3  # Different common words, which settle ASCII letters without a look at the others.
_OTHER_LETTER = re.compile(r"[^\W\x00-\x7f]")

# Scores are roughly log odds.
_WORD = 3.0  # A common word, and the most that any one word can say for a language.
_NO_SIGN = -0.3  # So that chance hits do not add up in a long block.
# The most that all capitalised words say together, since any language may hold any name.
_NAMES_FOR, _NAMES_AGAINST = 1.5, -0.3
_SURE = 5.0  # Enough to differ from the blocks around. One borrowed word never reaches it.
_LIKELY = 2.0  # Enough in a document where no block is sure.
_RULED_OUT = 7.0  # This far behind another language, a block does not follow its neighbour.


class _Evidence(NamedTuple):
    sure: str | None
    scores: dict[str, float]


def choose_languages(blocks: Sequence[str]) -> list[str]:
    """Blocks that are too short to show a language follow the nearest ones that do."""
    evidence = [_evidence(block[:_SAMPLE]) for block in blocks]
    overall = None if any(each.sure for each in evidence) else _likely(evidence)
    before, after = _carried(evidence, overall), _carried(reversed(evidence), overall)[::-1]
    # A tie goes to what comes after, as a heading belongs with its section.
    return [
        each.sure
        or max(filter(None, neighbours), key=each.scores.__getitem__, default=DEFAULT_LANGUAGE)
        for each, *neighbours in zip(evidence, after, before, strict=True)
    ]


def _carried(evidence: Iterable[_Evidence], language: str | None) -> list[str | None]:
    """A sure block's language goes on until another is sure, or a block rules it out."""
    carried = []
    for sure, scores in evidence:
        if sure or (language and scores[language] < max(scores.values()) - _RULED_OUT):
            language = sure
        carried.append(language)
    return carried


def _likely(evidence: Sequence[_Evidence]) -> str | None:
    totals = {code: sum(each.scores[code] for each in evidence) for code in known_languages()}
    best = max(totals, key=totals.__getitem__)
    # A list of names gathers a little from every block.
    stands_out = any(each.scores[best] >= _LIKELY for each in evidence)
    return best if stands_out and totals[best] >= _LIKELY else None


@lru_cache(maxsize=16_384)  # An editor asks again after every edit.
def _evidence(text: str) -> _Evidence:
    common = signs_of(DEFAULT_LANGUAGE).words
    is_plain = text.isascii() or not _OTHER_LETTER.search(text)
    if is_plain and len(common.intersection(CODE.sub("", text).split())) >= _OBVIOUS:
        return _Evidence(DEFAULT_LANGUAGE, {})
    # Lowered by any one language's rules, "In" or "Italy" would gain a letter of that language.
    words = [(lower_case(word.text, DEFAULT_LANGUAGE), word) for word in find_words(text)]
    scores = {}
    for language in known_languages():
        plain = capitalised = 0.0
        for small, word in words:
            if word.text.islower() or (word.is_common and small in _common_words()):
                plain += _weight(small, language)
            else:
                capitalised += _weight(small, language) / (1 if word.opens_sentence else 2)
        scores[language] = plain + max(_NAMES_AGAINST, min(capitalised, _NAMES_FOR))
    best = max(scores, key=scores.__getitem__)
    return _Evidence(best if scores[best] >= _SURE else None, scores)


@lru_cache(maxsize=16_384)
def _weight(word: str, language: str) -> float:
    if word in _common_words():
        return _WORD if word in signs_of(language).words else -_WORD
    if not (odds := [odds for search, odds in _shapes(language) if search(word)]):
        return _NO_SIGN
    return min(sum(each for each in odds if each > 0), _WORD) + min(0, *odds)


@cache
def _common_words() -> frozenset[str]:
    return frozenset(word for code in known_languages() for word in signs_of(code).words)


@cache
def _shapes(language: str) -> list[tuple[Callable[[str], object], float]]:
    return [(re.compile(shape).search, odds) for shape, odds in signs_of(language).shapes.items()]
