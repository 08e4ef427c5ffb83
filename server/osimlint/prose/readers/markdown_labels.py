"""Markdown text that is also a name: fixing it alone would break what refers to it."""

import re
import unicodedata
from html import unescape
from urllib.parse import unquote

from osimlint.prose.reading import Reading

_DEFINITION = re.compile(r"\[([^\[\]]{1,999}+)\]:")
_OWN_LABEL = re.compile(r"\[([^\[\]]{1,999}+)\](?!\(|\[[^\]])")
# A wiki link names a page, and `[text][]` may have its definition in another file.
_ALWAYS_A_LABEL = re.compile(r"\[\[[^\[\]\n]++\]\]|\[[^\[\]]{1,999}+\]\[\]")
_FRAGMENT = re.compile(r"#(?<![{&]#)([\w%.:-]++)")
# A line end is found several times as quickly as the start of a line.
_HEADING = re.compile(
    r"\n(?:[ \t>]*+(?:(?:[-*+]|\d++[.)]) ++)?#{1,6}[ \t](.++)|(.++)\n[ \t>]*+(?:=++|-++)[ \t]*+$)",
    re.MULTILINE,
)
_UNSEEN = re.compile(r"\]\([^()]*+\)|\]\[[^\[\]]*+\]|</?\w[^<>`]*+>(?!`)")


def protect_labels(reading: Reading) -> None:
    """Links that are their own label, and headings that the file links to by their text."""
    text = reading.source
    for link in _ALWAYS_A_LABEL.finditer(text):
        reading.protect(*link.span())
    links = [(_key(link[1]), link.span()) for link in _OWN_LABEL.finditer(text)]
    labels = {_key(label) for label in _DEFINITION.findall(text)}
    targets = {_key(unquote(name)) for name in _FRAGMENT.findall(text)}
    # To Pandoc, every heading is also a label.
    targets.update(key for key, _ in links)
    for heading in _HEADING.finditer(f"\n{text}") if targets else ():
        if (key := _key(unescape(_UNSEEN.sub("", heading[1] or heading[2])))) in targets:
            reading.protect(heading.start(), heading.end() - 1)
            labels.add(key)
    for key, span in links:
        if key in labels:
            reading.protect(*span)


def _key(text: str) -> str:
    """Generators of anchors differ over digits, accents and punctuation, but not over letters."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", text.casefold())))
