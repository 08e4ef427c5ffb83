"""The affixes that make Turkish stems, and how far each may be trusted."""

from typing import NamedTuple


class Suffix(NamedTuple):
    name: str
    after_verb: bool
    makes_verb: bool
    doubt: int
    """From 0 to 3: how often a word only seems to have it."""


def _suffixes(after_verb: bool, makes_verb: bool, *by_doubt: str) -> list[Suffix]:
    return [
        Suffix(name, after_verb, makes_verb, doubt)
        for doubt, names in enumerate(by_doubt)
        for name in names.split()
    ]


SUFFIXES = [
    *_suffixes(
        False,
        False,
        "lHk CH lH sHz HmsH HmtHrak CAğHz CAsHnA gil",
        "sAl DAş CHl CHk HncH lAr",
        "CA SH DAn şAr",
        "Al lAk mAn DA ylA",
    ),
    *_suffixes(False, True, "lAş lAn", "lA HmsA", "Al sA DA", "At Ar A Hk"),
    *_suffixes(True, True, "DHr yAbil yHver", "Hl Hş", "Hn Ht Hr AlA HmsA", "Ar Ak"),
    *_suffixes(
        True,
        False,
        "mA yHş yHcH mAz mAcA mHş mAk",
        "yHm GHn GAn HntH GAç GHç GH yAcAk AnAk",
        "yHk Hnç yAn mAç mAn DH yH yAsH yArAk DHk",
        "yAk Hr Hn Ht GA Aç Am",
    ),
]

# Borrowed endings follow no harmony, and may take the place of the base's last vowel. The bound
# roots among them mark a word as made of parts, even if its first part is no word.
LOAN_SUFFIXES = (
    *("hane", "name", "zade", "dar", "kar", "perver", "perest", "vari", "baz", "istan", "ane"),
    *("iyet", "iyat", "iye", "en", "i", "izm", "ist", "ik", "asyon", "oloji", "olog", "ör", "ite"),
)
BOUND_ROOTS = ("loji", "metre", "metri", "grafi", "graf", "skopi", "skop", "fobi", "izm", "ist")
PREFIXES = ("anti", "gayri", "hiper", "hipo", "multi", "ultra", "trans", "neo", "bila", "bi", "na")
FIRST_ROOTS = (
    *("astro", "biyo", "elektro", "foto", "hidro", "izo", "jeo", "kilo", "makro", "meta", "mikro"),
    *("mono", "nöro", "oto", "poli", "psiko", "radyo", "tele", "termo"),
)
LIGHT_VERBS = ("et", "ol", "eyle")

# As the paper's ATOM flag: words that can be split, but whose meaning is not that of the parts.
ATOMS = frozenset(
    (
        *("gözleme", "ekmek", "kaymak", "ırmak", "parmak", "tokmak", "elma", "pastırma", "lokma"),
        *("hırsız", "ansız", "deli", "sancı", "yanlış", "balık", "kılıç", "salı", "bölge"),
    )
)
