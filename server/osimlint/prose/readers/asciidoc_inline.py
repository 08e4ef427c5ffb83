"""The inline markup of AsciiDoc."""

import re
from html import unescape

from osimlint.prose.descriptions import read_attributes, read_value
from osimlint.prose.excerpt import Excerpt
from osimlint.prose.reading import Reading

_IMAGE = re.compile(r'image::?[^\[]*+\[(?:"([^"]*+)"|([^,="\]]++)(?!=))?')
_ENTITY = re.compile(r"&#?\w+;")
_TEXT = r"(?:[^\[\]]|\[[^\[\]]*+\]){1,2000}+"
_LINK = r"(?:\b(?:link|xref|mailto):|\b(?:https?|ftp|irc)://|\{[\w-]++\})[^\s\[]{0,500}+"
_INLINE = re.compile(
    r"(?<!\\)(?:(?<=(?P<quote>[\"']))`(?=\S)(?P<prose_quoted>(?:[^`]|`(?!(?P=quote))){1,2000}+)"
    r"`(?=(?P=quote))|(?<=\w)`(?=')"
    # Older documents quote as TeX does.
    r"|``(?P<prose_older_quoted>[^`]{1,2000}?)''(?![^`]{0,200}``(?!\w))"
    r"|``\+?(?P<context_unconstrained>.{1,2000}?)\+?``"
    r"|(?<![^\W_])`(?=\S)\+?(?P<context_code>[^`]{1,2000}?)\+?(?<!\s)`(?![^\W_])"
    r"|(?P<fence>\+\+\+?|\$\$)(?<!\w\+\+)(?P<context_raw>\S.{0,2000}?)(?P=fence)"
    r"|(?<![\w+])\+(?P<context_passthrough>[^\s+][^+]{0,500}+)(?<!\s)\+(?!\w)"
    rf"|{_LINK}\[\"?(?P<prose_link>[^\[\]=^]{{1,500}}?)\"?(?:\^|, ?\w+=[^\]]{{0,200}})?\]"
    rf"|footnote:[\w-]*+\[(?P<note>{_TEXT})?\]"
    r"|<<[^,<>]{1,200}+,\s*+(?P<prose_reference>[^<>]{1,500}+)>>"
    r"|\[\[[^\]\n]{1,200}+\]\]\]?|\(\(\([^()]*+\)\)\)|\(\((?P<prose_indexed>[^()]++)\)\)"
    r"|(?P<context_macro><<[^<>]{1,200}+>>|\{[\w-]++\}"
    rf"|\b[a-z]++:[^\s\[]{{0,500}}+\[(?:{_TEXT})?\]|\bhttps?://[^\s\[]*[\w/])"
    r"|\[[.#]?[\w.-]{1,40}+\](?=[*_#`])"
    r"|(?P<pair>\*\*|__|##)(?P<prose_unconstrained>.{1,2000}?)(?P=pair)"
    r"|(?<![^\W_])(?P<mark>[*_#])(?P<prose_constrained>\S(?:.{0,2000}?\S)??)(?P=mark)(?![^\W_])"
    r"|(?<= )\+$)|\\(?=[*_#`+{<\[|])",
    re.DOTALL | re.MULTILINE,
)


def read_inline(text: str) -> Reading:
    if "&" not in text:
        return _read_decoded(text)
    decoded = Excerpt.rewritten(text, _ENTITY, lambda entity: unescape(entity[0]))
    return _read_decoded(decoded.text).within(text, decoded)


def read_image(reading: Reading, start: int, end: int) -> None:
    """The description and the title, if the macro is an image."""
    if image := _IMAGE.match(reading.source, start, end):
        if image.lastindex:
            read_value(reading, *image.span(image.lastindex))
        read_attributes(reading, image.end(), end)


def _read_decoded(text: str) -> Reading:
    reading = Reading(text)
    notes = [(0, len(text))]
    for note in notes:
        _copy(reading, *note, notes)
        reading.end_block()
    return reading


def _copy(reading: Reading, start: int, end: int, notes: list[tuple[int, int]]) -> None:
    for found in reading.copy_around(_INLINE, start, end):
        group = found.lastgroup or ""
        if group.endswith("quoted"):
            reading.quote(*found.span())
        if group.startswith("prose"):
            _copy(reading, *found.span(group), notes)
        elif group.startswith("context"):
            reading.context(found[group], *found.span())
            if group == "context_macro":
                read_image(reading, *found.span())
        elif group == "note":
            notes.append(found.span(group))
