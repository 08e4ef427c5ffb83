"""The objects of Org: the markup inside a paragraph."""

import re
from html import unescape

from osimlint.prose.readers.formulas import formula_end
from osimlint.prose.reading import Reading

_BEFORE = r"""(?<![^\s\-–—({\['"“‘*/_+])"""
_AFTER = r"""(?![^\s\-–—.,;:!?'"”’)}\[\]\\])"""
_NESTED = r"(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*+\])*+\])*+"
_INLINE = re.compile(
    rf"(?=[=~*/_+]){_BEFORE}(?:(?P<sign>[=~])(?=\S)(?P<context_code>.{{1,500}}?)(?<!\s)(?P=sign)"
    rf"|(?P<mark>[*/_+])(?=\S)(?P<prose_marked>.{{1,1000}}?)(?<!\s)(?P=mark)){_AFTER}"
    r"|\[\[(?:[^\[\]\\]|\\.)++\]\[(?P<prose_link>(?!file:|https?:).{1,1000}?)\]\]"
    r"|\[\[\*?(?P<name>(?![\w-]++:\S|[./#~(])[^\[\]]++)\]\]"
    rf"|\[fn:[\w-]*+(?::(?P<note>{_NESTED}))?\]"
    r"|@@[\w-]++:(?P<snippet>.{0,1000}?)@@|<<<(?P<name_radio>[^<>\n]++)>>>|<<[^<>\n]++>>"
    r"|\[\d*+(?:%|/\d*+)\]|\\\\(?=[ \t]*+\n)"
    rf"|(?P<context_object>\[\[{_NESTED}\](?:\[[^\[\]]*+\])?\]|\[cite[/:]{_NESTED}\]"
    r"|\{\{\{[^{}]*+\}\}\}|[<\[]\d{4}-\d\d-\d\d[^<>\[\]\n]*+[>\]]|<[a-z]++:[^<>]++>"
    r"|\b(?:src|call)_[\w+-]++(?:\[[^\[\]\n]*+\])?(?:\{(?:[^{}\n]|\{[^{}\n]*+\})*+\}|\([^()\n]*+\))"
    r"|\b(?:https?://|file:|mailto:)[^\s<>\[\]()]*[\w/]"
    r"|\\\((?:[^\\]|\\[^()])*+\\\)|\\\[(?:[^\\]|\\[^\[\]])*+\\\]|\\[a-zA-Z]++(?:\{[^{}]++\})++)"
    r"|\\(?P<entity>[a-zA-Z]++)(?:\{\})?|(?P<dollar>\$++)",
    re.DOTALL,
)
_LINK = re.compile(r"\[\[(?:[^\[\]]*?::)?\*?([^\[\]]++)\]")


def linked_names(text: str) -> set[str]:
    return {" ".join(name.lower().split()) for name in _LINK.findall(text)}


def read_inline(text: str) -> Reading:
    reading = Reading(text)
    _copy(reading, 0, len(text))
    reading.end_block()
    return reading


def _copy(reading: Reading, start: int, end: int) -> None:
    while found := _INLINE.search(reading.source, start, end):
        reading.copy(start, found.start())
        at, start = found.span()
        group = found.lastgroup or ""
        if group.startswith("name"):
            reading.protect(at, start)
        if group.startswith(("prose", "name")):
            _copy(reading, *found.span(group))
        elif group.startswith("context"):
            reading.context(found[group], at, start)
        elif group == "note":
            with reading.aside():
                _copy(reading, *found.span(group))
        elif group == "snippet":
            reading.comment(*found.span(group))
        elif group == "entity" and len(letter := unescape(f"&{found[group]};")) == 1:
            reading.put(letter, at, start)
        elif group == "entity":
            reading.context(found[group], at, start)
        elif group == "dollar" and (formula := formula_end(reading.source, at, end)):
            start = formula
            reading.context(reading.source[at:start].strip("$"), at, start)
        elif group == "dollar":
            reading.copy(at, start)
    reading.copy(start, end)
