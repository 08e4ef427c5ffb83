"""Published text that markup holds as a value: titles, captions and descriptions of images."""

import re
from html import unescape

from osimlint.prose.readers import templates
from osimlint.prose.reading import Reading

_CAPTIONS = r"alt|caption|(?:fig|tbl|lst)[-.](?:alt|cap)"
_PAGE = "title|subtitle|description|summary"
_QUOTED = r"""(?:"(?P<double>[^"]*+)"|'(?P<single>[^']*+)')"""
_ATTRIBUTE = re.compile(rf"(?P<name>[\w:.@-]++)\s*+=\s*+{_QUOTED}")
_DESCRIBING = re.compile(rf"{_CAPTIONS}|title", re.IGNORECASE)
_META = re.compile(
    r"""<meta\b(?=[^<>]*?\b(?:name|property)=["']?(?:\w++:)?(?:description|title)["'\s])""", re.I
)
# A string of YAML, TOML or JSON.
_VALUE = (
    r"[ \t]*+(?:(?P<fence>\"{3}|'{3})(?P<long>(?s:.*?))(?P=fence)"
    r'|\s*+"(?P<double>(?:[^"\\]|\\[\s\S])*+)"'
    r"|\s*+'(?P<single>(?:[^']|'')*+)'(?=[ \t]*+(?:#|$))"
    r"|[|>][-+\d]*+(?P<block>(?:\n++[ \t].*+)++)"
    r"|(?:\n[ \t]++(?![\w-]++:|- ))?"
    r"(?P<plain>[^\s\"'\[{&*!#|>](?:(?! #).)*+(?:\n[ \t]++[^\s#](?:(?! #).)*+)*+))"
)
_PAGE_FIELD = re.compile(rf'^(?:{_PAGE}|[ \t]*+"(?:{_PAGE})")[ \t]*+[:=]{_VALUE}', re.M | re.I)
# As Quarto and MyST write the options of a block.
_OPTION = re.compile(rf"^[ \t>]*+(?:#\| ?|:)(?:{_CAPTIONS}):{_VALUE}", re.MULTILINE)
_IN_VALUE = re.compile(
    rf"(?P<template>{templates.VALUE}|{templates.STATEMENT}|<[^<>]*+>|\$[^\s$][^$]*+\$)"
    r"|(?P<entity>&#?\w{1,32};)|\\u(?P<code>[\da-cefA-CEF][\da-fA-F]{3})|\\[nrt\n]"
    r"|\\(?P<sign>[\"'/\\])|'(?P<quote>')"
)
_COMMENT = re.compile(r"(?<!\S)#.*+")


def read_attributes(reading: Reading, start: int, end: int) -> None:
    """Those that readers see, of a tag or of anything else that has `name="value"`."""
    is_meta = _META.match(reading.source, start, end)
    for found in _ATTRIBUTE.finditer(reading.source, start, end):
        if _DESCRIBING.fullmatch(found["name"]) or (is_meta and found["name"] == "content"):
            read_value(reading, *found.span(found.lastgroup or 0))


def read_front_matter(reading: Reading, end: int) -> None:
    for comment in _COMMENT.finditer(reading.source, 0, end):
        reading.comment(*comment.span())
    for found in _PAGE_FIELD.finditer(reading.source, 0, end):
        read_value(reading, *found.span(found.lastgroup or 0))


def read_options(reading: Reading, start: int, end: int) -> None:
    for found in _OPTION.finditer(reading.source, start, end):
        read_value(reading, *found.span(found.lastgroup or 0))


def read_value(reading: Reading, start: int, end: int) -> None:
    with reading.aside():
        for found in reading.copy_around(_IN_VALUE, start, end):
            if found["template"]:
                reading.context(found[0], *found.span())
            elif found["code"]:
                reading.put(chr(int(found["code"], 16)), *found.span())
            else:
                text = unescape(found["entity"] or "") or found["sign"] or found["quote"]
                reading.put(text or " ", *found.span())
