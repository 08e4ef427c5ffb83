"""Chooses the language of each block by its common words and spelling."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from osimlint.languages import others
from osimlint.languages.profile import (
    DEFAULT_LANGUAGE,
    OTHER_LANGUAGE,
    LanguageProfile,
    known_languages,
    lower_case,
    profile_of,
)
from osimlint.prose.words import CODE, SENTENCE_END, find_words

_SAMPLE = 600  # Characters from the start of a block.
_OBVIOUS = 3  # Different common words, which settle ASCII letters without a look at the others.
_OTHER_LETTER = re.compile(r"[^\W\x00-\x7f]")
_OTHER_SCRIPT = re.compile(r"[^\W\d\x00-\u036f\u1e00-\u1eff]")
_LATIN_LETTER = re.compile(r"[A-Za-z]")
_FEWEST_LETTERS = 8  # Of another script. Fewer may be symbols in a formula, or a name.

# Scores are roughly log odds.
_WORD = 3.0  # A common word, and the most that any one word can say for a language.
_OTHER_WORD = 2.0  # English borrows some of these, and has others as rare words.
_OTHER_NO_MATCH = 0.0
_NO_MATCH = -0.3  # So that chance hits do not add up in a long block.
# The most that all capitalised words say together, since any language may hold any name.
_NAMES_FOR, _NAMES_AGAINST = 1.5, -0.3
_SURE = 5.0  # Enough to differ from the blocks around. One borrowed word never reaches it.
_LIKELY = 2.0  # Enough in a document where no block is sure.
_RULED_OUT = 7.0  # This far behind another language, a block does not follow its neighbour.
_ENGLISH_LEAD = 3.0  # The same for English, which has few clues in a short sentence.


class _Evidence(NamedTuple):
    sure: str | None
    scores: dict[str, float]


def choose_languages(blocks: Sequence[str]) -> list[str]:
    """Blocks that are too short to show a language follow the nearest ones that do."""
    evidence = list(map(_evidence_in, blocks))
    overall = None if any(each.sure for each in evidence) else _likely(evidence)
    before, after = _carried(evidence, overall), _carried(reversed(evidence), overall)[::-1]
    # A tie goes to what comes after, as a heading belongs with its section.
    return [
        each.sure
        or max(filter(None, neighbours), key=each.scores.__getitem__, default=DEFAULT_LANGUAGE)
        for each, *neighbours in zip(evidence, after, before, strict=True)
    ]


def _evidence_in(block: str) -> _Evidence:
    evidence = _evidence(block[:_SAMPLE])
    if evidence.sure == OTHER_LANGUAGE and _has_english_sentence(block):
        return _Evidence(DEFAULT_LANGUAGE, {})
    return evidence


def _has_english_sentence(block: str) -> bool:
    common = profile_of(DEFAULT_LANGUAGE).words
    sentences = (each for each in SENTENCE_END.split(block) if common & {*each.lower().split()})
    return any(
        sure == DEFAULT_LANGUAGE or (not sure and _is_english_beside(OTHER_LANGUAGE, scores))
        for sure, scores in (_evidence(each[:_SAMPLE]) for each in sentences)
    )


def _is_english_beside(language: str, scores: dict[str, float]) -> bool:
    return scores[DEFAULT_LANGUAGE] > max(0, scores[language] + _ENGLISH_LEAD)


def _carried(evidence: Iterable[_Evidence], language: str | None) -> list[str | None]:
    """A sure block's language goes on until another is sure, or a block rules it out."""
    carried = []
    for sure, scores in evidence:
        if sure or (language and scores[language] < max(scores.values()) - _RULED_OUT):
            language = sure
        is_english = not sure and language and _is_english_beside(language, scores)
        carried.append(DEFAULT_LANGUAGE if is_english else language)
    return carried


def _likely(evidence: Sequence[_Evidence]) -> str | None:
    totals = {code: sum(each.scores[code] for each in evidence) for code in _choices()}
    best = max(totals, key=totals.__getitem__)
    # A list of names gathers a little from every block.
    stands_out = any(each.scores[best] >= _LIKELY for each in evidence)
    return best if stands_out and totals[best] >= _LIKELY else None


@lru_cache(maxsize=16_384)  # An editor asks again after every edit.
def _evidence(text: str) -> _Evidence:
    common = profile_of(DEFAULT_LANGUAGE).words
    is_plain = text.isascii() or not _OTHER_LETTER.search(text)
    if is_plain and len(common.intersection(CODE.sub("", text).split())) >= _OBVIOUS:
        return _Evidence(DEFAULT_LANGUAGE, {})
    if not is_plain and _is_in_other_script(CODE.sub("", text)):
        return _Evidence(OTHER_LANGUAGE, {})
    # Lowered by any one language's rules, "In" or "Italy" would gain a letter of that language.
    words = [(lower_case(word.text, DEFAULT_LANGUAGE), word) for word in find_words(text)]
    scores = {}
    for language in _choices():
        plain = capitalised = 0.0
        for small, word in words:
            if word.text.islower() or (word.is_common and small in _common_words()):
                plain += _weight(small, language)
            else:
                capitalised += _weight(small, language) / (1 if word.opens_sentence else 2)
        scores[language] = plain + max(_NAMES_AGAINST, min(capitalised, _NAMES_FOR))
    best = max(scores, key=scores.__getitem__)
    return _Evidence(best if scores[best] >= _SURE else None, scores)


def _is_in_other_script(text: str) -> bool:
    """Letters are counted, since some scripts have no spaces or no case."""
    letters = len(_OTHER_SCRIPT.findall(text))
    return letters >= _FEWEST_LETTERS and 2 * letters > len(_LATIN_LETTER.findall(text))


@lru_cache(maxsize=16_384)
def _weight(word: str, language: str) -> float:
    if word in _common_words():
        is_own = language != OTHER_LANGUAGE and word in profile_of(language).words
        return _WORD if is_own else -_WORD
    if language == OTHER_LANGUAGE and word in others.PROFILE.words:
        return _OTHER_WORD
    if not (odds := [odds for search, odds in _shapes(language) if search(word)]):
        return _OTHER_NO_MATCH if language == OTHER_LANGUAGE else _NO_MATCH
    return min(sum(each for each in odds if each > 0), _WORD) + min(0, *odds)


def _choices() -> tuple[str, ...]:
    return *known_languages(), OTHER_LANGUAGE


def _profile(language: str) -> LanguageProfile:
    return others.PROFILE if language == OTHER_LANGUAGE else profile_of(language)


@cache
def _common_words() -> frozenset[str]:
    return frozenset(word for code in known_languages() for word in profile_of(code).words)


@cache
def _shapes(language: str) -> list[tuple[Callable[[str], object], float]]:
    return [(re.compile(shape).search, odds) for shape, odds in _profile(language).shapes.items()]
