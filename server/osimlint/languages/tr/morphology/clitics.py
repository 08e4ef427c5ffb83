"""What Turkish writes together or apart: de, ki, the question particle, and set forms."""

import re
from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache

from osimlint.languages.tr.morphology.inflection import VOICELESS, harmonised, last_vowel
from osimlint.languages.tr.morphology.parser import Parser
from osimlint.lexicon.clitics import Respelling

_PERSON = "y[ıiuü][mz]|s[ıiuü]n(?:[ıiuü]z)?|d[ıiuü]r(?:l[ae]r)?"
_TENSE = "yd[ıiuü](?:[mnk]|n[ıiuü]z|l[ae]r)?|ym[ıiuü]ş(?:[ıiuü][mz]|s[ıiuü]n(?:[ıiuü]z)?|l[ae]r)?"
_ATTACHED = re.compile(
    rf"(.+?)'?(d[ae]|(?<=[{VOICELESS}'])t[ae]|ki|m[ıiuü](?:{_PERSON}|{_TENSE})?)"
)
_DETACHED_CASE = re.compile("[dt]([ae](?:n|ki)?)")
_TAKES_KI = re.compile(".+'.*(?:[dt][ae]|[ıiuü]n)")


def _by_first_word(phrases: str) -> dict[str, set[str]]:
    table = defaultdict(set)
    for first, second in re.findall(r"(\w+) (\w+)", phrases):
        table[first].add(second)
    return dict(table)


# As the Turkish Language Association spells them. The second word may take any ending. Compounds
# that edited text has both ways, such as "iş birliği" and "yurt dışı", are a matter of style.
_APART = _by_first_word(
    """
    ya da, her şey, bir şey, hiçbir şey, çok şey, hiç kimse, her gün, her an, her zaman, her yer,
    her biri, her iki, bir sürü, bir an, bir ara, bir tane, bir daha, bir kez, pek çok, pek az,
    en az, en çok, şu an, o kadar, bu kadar, ne kadar, ne zaman, yanı sıra, ara sıra, art arda,
    yan yana, üst üste, baş başa, el ele, fark etmek, terk etmek, hak etmek, ayırt etmek,
    arz etmek, dans etmek, yok etmek, not etmek, söz etmek, park etmek, sarf etmek, sağ olmak,
    hoş gelmek, hoş bulmak, hoşça kalmak, boş vermek
    """
)
_TOGETHER = _by_first_word(
    """
    bir çok, bir çoğu, bir kaç, bir kaçı, bir az, bir azdan, bir azcık, bir bir, bir biri,
    hiç bir, hiç biri, hiç birisi, her hangi, her kes, git gide, rast gele, gelişi güzel,
    vaz geçmek, baş vurmak, var saymak, ön görmek
    """
)
_EITHER_WAY = _by_first_word("bir takım, bu gün, her halde")
_RESPELLED = {"tabiki": "tabii ki"}
_LONGEST_FIRST_WORD = max(map(len, _APART))


class TurkishClitics:
    def __init__(self, parser: Parser) -> None:
        self._parses = parser.parses
        self.apart = lru_cache(maxsize=1 << 15)(self._apart)

    def together(self, first: str, second: str, *, is_name: bool = False) -> Respelling | None:
        for table in (_TOGETHER, _EITHER_WAY):
            if self._is_form_of(second, table.get(first, ())) and self._parses(first + second):
                return Respelling(first + second, is_set_form=table is _TOGETHER)
        if second == "ki":
            is_word = self._parses(first + second) or _TAKES_KI.fullmatch(first)
            return Respelling(first + second) if is_word else None
        case = _DETACHED_CASE.fullmatch(second)
        if not case or "'" in first or second in _APART.get(first, ()):
            return None
        suffix = ("t" if first[-1] in VOICELESS else "d") + case[1]
        # A name that has a suffix already, as "Bakanlar" has, takes the next with no apostrophe.
        is_inflected = any(parse.ending for parse in self._parses(first)[:1])
        if is_name and not (is_inflected or first.endswith(("lar", "ler"))):
            return Respelling(f"{first}'{suffix}")
        return Respelling(first + suffix) if self._parses(first + suffix) else None

    def _apart(self, word: str) -> Respelling | None:
        if word in _RESPELLED:
            return Respelling(_RESPELLED[word], is_set_form=True)
        for at in range(1, _LONGEST_FIRST_WORD + 1):
            if self._is_form_of(word[at:], _APART.get(word[:at], ())):
                return Respelling(f"{word[:at]} {word[at:]}", is_set_form=True)
        if not (parts := _ATTACHED.fullmatch(word)):
            return None
        host, clitic = parts[1], re.sub("^t", "d", parts[2])
        # A name's suffixes follow its sound, which its spelling may not show.
        is_possible = "'" in word or self._may_precede(host, clitic)
        return Respelling(f"{host} {clitic}") if is_possible else None

    def _may_precede(self, host: str, clitic: str) -> bool:
        """Written apart, de and mi still follow vowel harmony."""
        symbol = "A" if clitic[0] == "d" else "H"
        vowels = (last_vowel(host) if x.ending else x.stem.harmony for x in self._parses(host))
        return any(clitic == "ki" or clitic[1] == harmonised(symbol, each) for each in vowels)

    def _is_form_of(self, word: str, headwords: Collection[str]) -> bool:
        """By its likeliest parse, or "her kesim" would be a form of "herkes"."""
        stems = [parse.stem for parse in self._parses(word)] if headwords else []
        # A passive, such as "edil", has a stem of its own.
        likely = stems if stems and stems[0].kind == "verb" else stems[:1]
        return word in headwords or any(stem.headword in headwords for stem in likely)
