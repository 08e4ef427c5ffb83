"""Markdown, with the blocks that Quarto, MyST, MkDocs and site generators add to it."""

import re
from collections.abc import Iterator
from pathlib import Path

from osimlint.prose.excerpt import Edit, Excerpt
from osimlint.prose.lines import line_around
from osimlint.prose.readers import templates
from osimlint.prose.readers.columns import protect_tables
from osimlint.prose.readers.commonmark import read_commonmark
from osimlint.prose.readers.html import mark_quotations, place_for_comment
from osimlint.prose.readers.markdown_labels import protect_labels
from osimlint.prose.reading import Reading, marked

# Block syntax from outside CommonMark. With the line end as its prefix, it is found quickly.
_EXTENSIONS = re.compile(
    r"\n[ \t>]*+(?:(?:(?:[-*+]|\d++[.)]) ++)?(?P<colons>:{3,}+[ \t]*+(?P<info>.*+))"
    r"|(?P<admonition>(?:!!!|\?\?\?\+?) \w[^\"\n]*+(?:\"(?P<title>.*)\")?.*+|=== \".*+)"
    r"|(?P<math>\$\$(?:[^$\n`]|\n(?![ \t]*+\n))++\$\$|\\\[\n(?:[^\n`]++\n){1,40}?[ \t]*+\\\]"
    r"|\\begin\{(?P<name>(?:equation|align|alignat|eqnarray|gather|multline)\*?)\}"
    r"(?:(?!\\(?:begin|end)\{(?P=name)|\n\n)[^`])*+\\end\{(?P=name)\})"
    r'|(?P<shortcode>\{\{[<%] ?figure .*?\b(?:caption|alt)="(?P<caption>[^"\n]++)".*[>%]\}\})'
    rf"|(?P<template>{templates.BLOCK}|{templates.COMMENT}))"
)
_DIRECTIVE = re.compile(r"\{[a-z][\w:-]*+\}")
# As Docusaurus, VitePress and Quarto write it, after the kind of admonition.
_TITLE = re.compile(
    r"[a-z]++(?: ++(?P<bare>[^\W\d].*+)|\[(?P<bracketed>[^\]\n]++)\])"
    r'|\{[^{}\n]*?\b(?:title|fig-cap)="(?P<attribute>[^"\n]++)"'
)
# Longer than any fence that a writer would put inside a directive.
_OUTERMOST_FENCE = 40
_IN_BRACKETS = re.compile(r"[^\[\]]{0,500}\](?:\([^()]*\)|\[[^\[\]]*\])?")


def read(text: str, path: Path | None) -> Reading:
    reading = read_blocks(text)
    restrict_fixes(reading)
    return reading


def read_blocks(text: str) -> Reading:
    # The extra line end lets the first line match as the others do.
    body = Excerpt([("\n", 0, 0), (text, 0, len(text))])
    common = Excerpt.edited(body.text, _as_commonmark(body.text))
    return read_commonmark(common.text).within(body.text, common).within(text, body)


def restrict_fixes(reading: Reading) -> None:
    """Note what only the whole file can tell about where a fix is safe."""
    protect_labels(reading)
    protect_tables(reading)
    mark_quotations(reading)


def ignore_edit(text: str, offset: int, word: str) -> tuple[int, str] | None:
    place = place_outside_links(text, offset)
    return None if place is None else (place, f"<!-- osimlint: ignore {word} -->")


def place_outside_links(text: str, offset: int) -> int | None:
    """A comment would show in an image's description, and break a link that is its own label."""
    if not (link := _IN_BRACKETS.match(text, offset)) or "\n\n" in link[0]:
        return place_for_comment(text, offset)
    if link.end() <= line_around(text, offset)[1]:
        return link.end() + text.startswith("]", link.end())  # A wiki link has two.
    return place_for_comment(text, offset) if link[0].endswith(")") else None


def _as_commonmark(text: str) -> Iterator[Edit]:
    closers: list[str] = []
    for found in _EXTENSIONS.finditer(text):
        start, end = found.span(found.lastgroup or 0)
        if found["colons"]:
            yield from _colon_fence(found, closers)
        elif found["shortcode"]:
            yield from _heading(start, end, found.span("caption"), "# ")
        elif found["admonition"]:
            # As the body of a list item, its indented body is no longer code.
            yield from _heading(start, end, found.span("title"), "-   # ")
        else:
            yield start, end, marked(found["math"].strip("$")) if found["math"] else ""


def _colon_fence(found: re.Match[str], closers: list[str]) -> Iterator[Edit]:
    """A MyST directive becomes a fence of tildes. Other kinds hold plain Markdown."""
    start, end = found.span("colons")
    if not found["info"]:
        yield start, end, closers.pop() if closers else ""
    elif _DIRECTIVE.match(found["info"]):
        closers.append("~" * max(_OUTERMOST_FENCE - len(closers), 3))
        yield start, found.start("info"), closers[-1]
    else:
        closers.append("")
        if title := _TITLE.match(found.string, found.start("info"), end):
            yield from _heading(start, end, title.span(title.lastgroup or 0), "# ")
        else:
            yield start, end, ""


def _heading(start: int, end: int, title: tuple[int, int], marker: str) -> list[Edit]:
    """The edits that leave only the title of a line, if it has one."""
    if title[0] < 0:
        return [(start, end, marker)]
    return [(start, title[0], marker), (title[1], end, "")]
