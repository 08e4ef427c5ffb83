"""Lower case that keeps the accents, which the published Turkish pool has and folding drops."""

import re
from collections.abc import Callable
from functools import cache

from osimlint.lexicon.morphology import language_module

_LETTER = re.compile(r".[\u0300-\u036f]*")


def lower_caser(language: str) -> Callable[[str], str]:
    fold = language_module(language).fold

    @cache
    def lower(letter: str) -> str:
        """Unicode's lower case, unless the language sees another letter in it: I is not i."""
        plain = letter.lower()
        return plain if len(plain) == 1 and fold(plain) == fold(letter) else fold(letter)

    return lambda word: "".join(map(lower, _LETTER.findall(word)))
