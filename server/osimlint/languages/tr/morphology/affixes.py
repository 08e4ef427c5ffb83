"""The affixes that make Turkish stems, and how far each may be trusted."""

from typing import NamedTuple


class Suffix(NamedTuple):
    name: str
    after_verb: bool
    makes_verb: bool
    ambiguity: int
    """From 0 to 3: how often a word only seems to have it."""


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


def _suffixes(after_verb: bool, makes_verb: bool, *by_ambiguity: str) -> list[Suffix]:
    return [
        Suffix(name, after_verb, makes_verb, ambiguity)
        for ambiguity, names in enumerate(by_ambiguity)
        for name in names.split()
    ]


SUFFIXES = [
    *_suffixes(
        False,
        False,
        "lHk CH lH sHz HmsH HmtHrak CAğHz CAsHnA gil",
        "sAl DAş CHl HncH lAr ki",
        "CHk CA SH DAn şAr DH",
        "Al lAk mAn DA ylA Ht GHn Hç nDA",
    ),
    *_suffixes(False, True, "lAş lAn", "lA HmsA Al At", "sA DA", "Ar A Hk"),
    *_suffixes(True, True, "DHr Hl yAbil yHver", "Hr", "Hş Hn Ht AlA HmsA", "Ar Ak"),
    *_suffixes(
        True,
        False,
        "mA yHş yHcH mAz mAcA mHş mAk",
        "Hm GHn GAn HntH GAç GHç GH yAcAk AnAk",
        "Hk Hnç mAç mAn DH H yAsH yArAk DHk Ak Hr Ht CA AmAk",
        "yAn Hn GA Aç Am Hç",
    ),
]

# Borrowed endings follow no harmony, and may take the place of the base's last vowel.
LOAN_SUFFIXES = _words("""
    hane name zade dar kar perver perest vari baz istan ane iyet iyat iye en i
    izm ist ik asyon oloji olog ör ite
""")
# These mark a word as made of parts, even if its first part is no word.
BOUND_ROOTS = _words("loji metre metri grafi graf skopi skop fobi nomi krasi krat pati izm ist")
PREFIXES = _words("anti gayri hiper hipo multi ultra trans neo post pan non pro bila bi na")
FIRST_ROOTS = _words("""
    astro biyo elektro foto hidro izo jeo kilo makro meta mikro mono nöro oto poli psiko radyo tele
    termo
""")
# Words of place, rank and colour, with which many compounds open.
OPENERS = _words("baş ön alt üst iç dış ara ana ak kara öz eş tek ilk son yarı çok")
LIGHT_VERBS = _words("et ol eyle")
# As the paper's ATOM flag: words that can be split, but whose meaning is not that of the parts.
ATOMS = _words("""
    gözleme ekmek kaymak ırmak parmak tokmak elma pastırma lokma hırsız ansız deli sancı yanlış
    balık kılıç salı bölge
""")
