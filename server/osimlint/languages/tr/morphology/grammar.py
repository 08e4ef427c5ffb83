"""Which suffixes may follow which: Zemberek's morphotactics, cut down to a small automaton."""

import re
from functools import cache, lru_cache

from osimlint.languages.tr.morphology.inflection import Ending
from osimlint.languages.tr.morphology.letters import skeleton

# The suffixes that make a new stem of any stem, and the kind of stem that they make.
PRODUCTIVE = {
    "noun": dict.fromkeys(("lHk", "CH", "lH", "sHz", "sAl", "CHk", "HmsH"), "noun")
    | dict.fromkeys(("lAş", "lAn"), "verb"),
    "verb": {"Hl": "verb", "DHr": "verb", "yHcH": "noun"},
}

# `a,b>state` leads on by either suffix, `=state` has all of that state's arcs, and `.` ends a word.
_STATES = {
    "noun": "=number",
    "number": "lAr>possessive =possessive",
    "possessive": "=owned =case",
    "owned": "Hm,Hn,HmHz,HnHz>case sH>third",
    "case": "yH>end yA,DAn,ylA,CA>predicate DA,nHn>place =predicate",
    "third": "nH>end nA,nDAn,ylA,nCA>predicate nDA,nHn>place =predicate",
    "place": "ki>relative =predicate",
    "relative": "lAr>case =third",
    "predicate": "yDH,ysA>short ymHş>person yken>end =person",
    "person": "yHm,sHn,yHz,sHnHz>copula lAr>they DHr>plural CAsHnA>end .",
    "copula": "DHr>end .",
    "plural": "lAr>end .",
    "they": "DHr,yDH,ysA,ymHş,yken,CAsHnA>end .",
    "short": "m,n,k,nHz>condition lAr>they .",
    "condition": "ysA>end .",
    "end": ".",
    "verb": "Hr,mAz,yAmAz>aorist mA,yAmA>negative yAbil,yHver>verb =mood",
    "negative": "m,yHz>condition yAbil>verb =mood",
    "mood": "DH,sA>past Hyor,mAlH>predicate yA>wish mHş,yAcAk,mA,yHş,yAn>noun DHk>number"
    " mAk>case sHn>plural yHncA>case yHn,yHnHz,sAnA,sAnHzA,yHp,yArAk,DHkçA,yAlH,mAksHzHn>end .",
    "aorist": "lHk>noun =predicate",
    "past": "yDH,ysA>short =short",
    "wish": "lHm>end =predicate",
    # Such as `buzdolap`, which is a word only with a possessor: `buzdolabı`, `buzdolabım`.
    "compound": "lAr>owned =owned lHk,CH,lH,sHz>noun",
    # Such as `bun`, of `bunu` and `bunlar`.
    "oblique": "lAr>case yH>end yA,DAn,CA>predicate DA,nHn>place sHz>predicate",
    "genitive": "ylA>predicate =place",
}
_ANY_SHAPE = {"A": "[ae]", "H": "[iu]", "D": "[dt]", "C": "c", "S": "s", "G": "[gk]", "k": "[gk]"}
_VARIANTS = {"Hr": "[ae]r", "Hl": "[iu]?n", "DHr": "t", "mA": "m(?=[iu]yor)"}
_VARIANTS["yAmA"] = "y?[ae]m(?=[iu]yor)"


@lru_cache(maxsize=1 << 17)
def endings(state: str, letters: str) -> tuple[Ending, ...]:
    """The endings that could be spelled so, without diacritics, after some stem."""
    if not letters:
        return ((),) if _may_end(state) else ()
    found = (
        (suffix, *rest)
        for suffix, following in _arcs(state)
        for size in lengths(suffix, letters)
        for rest in endings(following, letters[size:])
    )
    return tuple(dict.fromkeys(found))


@lru_cache(maxsize=1 << 15)
def allows(state: str, ending: Ending) -> bool:
    if not ending:
        return _may_end(state)
    return any(allows(then, ending[1:]) for suffix, then in _arcs(state) if suffix == ending[0])


def lengths(suffix: str, letters: str) -> list[int]:
    """How many of the first letters, which have no diacritics, could be this suffix."""
    return [shape.end() for pattern in _patterns(suffix) if (shape := pattern.match(letters))]


@cache
def _patterns(suffix: str) -> list[re.Pattern[str]]:
    shapes = [_ANY_SHAPE.get(symbol) or skeleton(symbol) for symbol in suffix]
    if len(suffix) > 1 and (suffix[0] in "AHy" or suffix in ("sH", "nHn")):
        shapes[0] += "?"
    return [re.compile(each) for each in ("".join(shapes), _VARIANTS.get(suffix)) if each]


@cache
def _arcs(state: str) -> tuple[tuple[str, str], ...]:
    arcs = list(PRODUCTIVE.get(state, {}).items())
    for arc in _STATES[state].split():
        suffixes, arrow, following = arc.partition(">")
        if arrow:
            arcs += [(suffix, following) for suffix in suffixes.split(",")]
        elif arc != ".":
            arcs += _arcs(arc[1:])
    return tuple(arcs)


@cache
def _may_end(state: str) -> bool:
    arcs = _STATES[state].split()
    return "." in arcs or any(_may_end(arc[1:]) for arc in arcs if arc[0] == "=")
