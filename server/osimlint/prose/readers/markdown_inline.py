"""Inline syntax that Quarto, Pandoc, MyST and site generators add to Markdown."""

import re
from collections.abc import Iterator

from osimlint.prose.backticks import MARKED
from osimlint.prose.excerpt import Edit, Excerpt
from osimlint.prose.readers import templates
from osimlint.prose.readers.formulas import formula_end
from osimlint.prose.reading import marked

_SAME_BLOCK = r"\n(?![ \t>]*+(?:\n|```|~~~|[-*+] |\d++[.)] |[#|]))"
CODE_SPAN = (
    rf"(?P<ticks>`{{1,3}}+)(?!`)(?:[^`\n]++|{_SAME_BLOCK}|(?!(?P=ticks)(?!`))`++)++(?P=ticks)|`++"
)
_TEMPLATE = f"{templates.VALUE}|{templates.STATEMENT}"
_EXTENSIONS = re.compile(
    rf"(?=[`{{\[\\\ufdd0])(?:(?P<code>{CODE_SPAN}|{MARKED.pattern}|\\[`\\])"
    rf"|(?P<comment>{templates.COMMENT})|(?P<line>^(?:{_TEMPLATE})$)|(?P<template>{_TEMPLATE})"
    r"|(?P<attributes>\{:? ?(?:[#.][a-zA-Z]|[\w-]++=)[^{}\n`]*+\})"
    r"|(?P<link>\{(?:ref|doc|term|numref|download|any)\}`(?P<text>[^`<]+?) <[^`<>]++>`)"
    r"|(?P<role>\{[a-z][\w:-]*+\}(?=`))"
    r"|(?P<footnote>\[\^[\w-]++\](?!:))"
    r"|(?P<citation>\[(?:[\w ,]{0,30} )?-?@\w[^\[\]\n`]*+\](?![(\[]))"
    r"|(?P<formula>\\\((?=[^\n)]{0,200}?[\\^_=][^)])[^\n`]{1,200}?\\\)))",
    re.MULTILINE,
)
_DOLLAR = re.compile(rf"(?=[`\\$])(?:{CODE_SPAN}|\\.|(?P<dollar>\$++))")


def without_inline_extensions(text: str) -> Excerpt:
    return Excerpt.edited(text, _edits(text))


def without_plain_dollars(text: str) -> str:
    """The same text, with a slash for each dollar sign that is no part of a formula."""
    if "$" not in text:
        return text
    parts, kept, position = [], 0, 0
    while found := _DOLLAR.search(text, position):
        position = found.end()
        if not found["dollar"]:
            continue
        if end := formula_end(text, found.start(), len(text)):
            position = end
        else:
            parts += [text[kept : found.start()], "/" * len(found[0])]
            kept = position
    return "".join([*parts, text[kept:]])


def _edits(text: str) -> Iterator[Edit]:
    for found in _EXTENSIONS.finditer(text):
        start, end = found.span()
        if found.lastgroup in ("template", "citation", "formula"):
            yield start, end, marked(found[0])
        elif found.lastgroup == "link":
            yield from [(start, found.start("text"), ""), (found.end("text"), end, "")]
        elif found.lastgroup != "code":
            yield start, end, ""
