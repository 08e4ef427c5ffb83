"""Joins suffixes to a stem, with vowel harmony and consonant changes.

Suffixes are written as Ercan and Yıldız (2025) write them. A is a or e; H is ı, i, u or ü; D, C and
G are d, c and g, or t, ç and k after a voiceless consonant.
"""

from functools import cache
from typing import NamedTuple

from osimlint.languages.tr.morphology.letters import VOWELS

Ending = tuple[str, ...]

_LOW = dict(zip(VOWELS, "aeaeaeae", strict=True))
_HIGH = dict(zip(VOWELS, "ıiıiuüuü", strict=True))
VOICELESS = "çfhkpsşt"
_POSSESSIVE = frozenset(("Hm", "Hn", "sH", "HmHz", "HnHz", "nHn"))


class Stem(NamedTuple):
    headword: str
    """As a dictionary has it: a verb in the infinitive."""
    kind: str
    """The state of the grammar from which its endings start."""
    plain: str
    bound: str
    """Its shape before a vowel: `kitab`, `burn`, `hakk`."""
    harmony: str
    """The vowel that its suffixes follow, which in loans such as `saat` is not its last."""
    quirk: str = ""
    """`Ar` for that aorist. `Hl`, `sH` or `yA` if only such suffixes take the bound shape."""


def inflect(stem: Stem, ending: Ending) -> str:
    word, harmony = stem.plain, stem.harmony
    for at, suffix in enumerate(ending):
        if suffix in ("Hr", "Hl", "DHr"):
            suffix = _variant(stem, ending, at, word)
        elif suffix == "Hyor" and word[-1] in VOWELS:
            word = word[:-1]
            harmony = last_vowel(word) or harmony
        if not at and word == stem.plain != stem.bound and _binds(stem, suffix):
            word = stem.bound
        letters, harmony = _spelled(suffix, harmony, word[-1])
        if at and word[-1] == "k" and letters[0] in VOWELS:
            word = word[:-1] + "ğ"
        word += letters
    return word


def spell_out(stem: Stem, ending: Ending) -> Ending:
    """The ending with each suffix in the form that it takes here."""
    return tuple(
        _variant(stem, ending, at, inflect(stem, ending[:at])) for at in range(len(ending))
    )


def _variant(stem: Stem, ending: Ending, at: int, before: str) -> str:
    """The aorist, the passive and the causative each have two forms, chosen by what is `before`."""
    suffix = ending[at]
    if suffix == "Hr" and not at and stem.quirk == "Ar":
        return "Ar"
    if suffix == "Hl" and before[-1] in VOWELS + "l":
        return "Hn"
    if suffix == "DHr" and before[-1] in VOWELS + "lr" and _is_causative(stem, ending, at):
        return "t" if sum(map(before.count, VOWELS)) > 1 else suffix
    return suffix


def last_vowel(word: str) -> str:
    return next((letter for letter in reversed(word) if letter in VOWELS), "")


def harmonised(symbol: str, vowel: str) -> str:
    """The vowel that A or H stands for after another."""
    return (_LOW if symbol == "A" else _HIGH)[vowel]


def _is_causative(stem: Stem, ending: Ending, at: int) -> bool:
    """After a noun or a tense, DHr is the copula."""
    return ending[at - 1] in ("Hl", "DHr") if at else stem.kind == "verb"


def _binds(stem: Stem, suffix: str) -> bool:
    if stem.quirk == "Hl":  # çevir, çevirir, but çevril and çevrim
        return suffix in ("Hl", "Hş", "Hn", "HntH", "H", "Hk", "Hm")
    if stem.quirk == "sH":  # su, suya, but suyu and suyun
        return suffix in _POSSESSIVE
    if stem.quirk == "yA":  # de, deyip, but diyen; ye, yiyip and yiyen
        return suffix.startswith("yA") or (suffix[0] == "y" == stem.plain[0])
    return _spelled(suffix, stem.harmony, stem.plain[-1])[0][0] in VOWELS


@cache
def _spelled(suffix: str, harmony: str, last: str) -> tuple[str, str]:
    """The suffix's letters after the letter `last`, and the vowel that the next suffix follows."""
    if last in VOWELS:
        suffix = suffix[1:] if suffix[0] in "AH" and len(suffix) > 1 else suffix
    elif suffix[0] == "y" or suffix in ("sH", "nHn"):
        suffix = suffix[1:]
    letters = ""
    for symbol in suffix:
        if symbol in "AH":
            symbol = harmonised(symbol, harmony)
        elif symbol == "S":  # The s that stays after a consonant, as in `ağaçsı`.
            symbol = "s"
        elif symbol in "DCG":
            symbol = ("tçk" if last in VOICELESS else "dcg")["DCG".index(symbol)]
        letters, last = letters + symbol, symbol
        harmony = symbol if symbol in VOWELS else harmony
    return letters, harmony
