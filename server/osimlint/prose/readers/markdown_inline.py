"""Inline syntax that Quarto, Pandoc, MyST and site generators add to Markdown."""

import re

from osimlint.prose.excerpt import Excerpt
from osimlint.prose.readers.html import TEMPLATE_TAG
from osimlint.prose.reading import as_context

_EXTENSIONS = re.compile(
    r"(?=[`{\[\\])(?:(?P<code>(?P<ticks>`++)(?:[^`\n]|\n(?![\s`~]))++(?P=ticks)(?!`)|`+)"
    rf"|(?P<line>^(?:{TEMPLATE_TAG})$)|(?P<template>{TEMPLATE_TAG})"
    r"|(?P<attributes>\{:? ?(?:[#.][a-zA-Z]|[\w-]+=)[^{}\n`]*\})|(?P<role>\{[a-z][\w:-]*\}(?=`))"
    r"|(?P<footnote>\[\^[\w-]+\](?!:))"
    r"|(?P<citation>\[(?:[\w ,]{0,30} )?-?@\w[^\[\]\n`]*\](?![(\[]))"
    r"|(?P<formula>\\\((?=[^\n)]{0,200}?[\\^_=][^)])[^\n`]{1,200}?\\\)))",
    re.MULTILINE,
)


def without_inline_extensions(text: str) -> Excerpt:
    return Excerpt.rewritten(text, _EXTENSIONS, _as_commonmark)


def _as_commonmark(found: re.Match[str]) -> str:
    if found.lastgroup == "code":
        return found[0]
    if found.lastgroup in ("template", "citation", "formula"):
        # Inside a link's address, where templates are common, a space would end the link.
        return as_context(found[0].replace(" ", ""))
    return ""
