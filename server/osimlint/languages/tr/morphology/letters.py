"""Turkish letters: their case, their diacritics and their syllables."""

import re
import unicodedata

VOWELS = "aeıioöuü"
# The circumflex is optional, and most writers leave it out.
_FOLDED = str.maketrans("İIÂâÎîÛû’", "iıaaiiuu'")
_SKELETON = str.maketrans("çğıöşü", "cgiosu")
# Of the consonants between two vowels, only the last opens a syllable.
_ONSET = re.compile(f"(?:[^{VOWELS}']'?)?[{VOWELS}]")


def fold(word: str) -> str:
    # Software that knows no Turkish lowers İ to an i with a second dot.
    return unicodedata.normalize("NFC", word).translate(_FOLDED).lower().replace("i\u0307", "i")


def capitalise(word: str) -> str:
    return word[:1].replace("i", "İ").upper() + word[1:]


def skeleton(word: str) -> str:
    """The folded word as it is typed on a keyboard with no Turkish letters."""
    return word.translate(_SKELETON)


def syllables(word: str) -> list[str]:
    cuts = [0, *[onset.start() for onset in _ONSET.finditer(word)][1:]]
    return [word[start:end] for start, end in zip(cuts, [*cuts[1:], None], strict=True)]
