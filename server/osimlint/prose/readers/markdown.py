"""Markdown, with what Quarto, Pandoc, MyST, MkDocs and site generators add to it."""

import re
from pathlib import Path

from osimlint.prose.excerpt import Excerpt
from osimlint.prose.lines import line_around
from osimlint.prose.readers.commonmark import read_commonmark
from osimlint.prose.readers.html import TEMPLATE_TAG, place_for_comment
from osimlint.prose.reading import Reading, as_context

_FRONT_MATTER = re.compile(
    r"\s*(?:---[ \t]*\n(?=[^\n]*:|#).*?\n(?:---|\.\.\.)|\+\+\+[ \t]*\n.*?\n\+\+\+)[ \t]*(?:\n|\Z)",
    re.DOTALL,
)
# Every alternative starts with a literal, which lets `re` skip the text between them quickly.
_EXTENSIONS = re.compile(
    r"`(?P<code>(?<!``)(?P<ticks>`*+)(?:[^`\n]|\n(?![\s`~]))++`(?P=ticks)(?!`))"
    r"|\n(?P<indent>[ \t]*+)(?:(?P<division>:::.*)"
    r"|(?P<admonition>(?:!!!|\?\?\?\+?) \w.*|=== \".*)"
    r"|(?P<math>\$\$(?:[^$\n`]|\n(?!\s*\n))++\$\$|\\\[\n(?:[^\n`]++\n){1,40}?[ \t]*\\\]))"
    r"|\{(?P<listing>%-? *highlight\b(?s:.{0,5000}?)endhighlight *-?%\}"
    r"|\{[<%] *highlight\b(?s:.{0,5000}?)/ *highlight *[>%]\}\})"
    rf"|\{{(?<=(?=(?P<template>{TEMPLATE_TAG}))\{{)(?:[^{{}}]*+\}}|\{{[^{{}}]*+\}}{{2,3}})"
    r"|\{(?P<attributes>:? ?(?:[#.][a-zA-Z]|[\w-]+=)[^{}\n`]*\}|[a-z][\w:-]*\}(?=`))"
    r"|\[(?P<footnote>\^[\w-]+\](?!:))"
    r"|\[(?P<citation>(?:[\w ,]{0,30} )?-?@\w[^\[\]\n`]*\](?![(\[]))"
    r"|\\(?P<formula>\((?=[^\n]{0,200}?[\\^_=])[^\n`]{1,200}?\\\))"
)
_IN_BRACKETS = re.compile(r"[^\[\]]{0,500}\](?:\([^()]*\)|\[[^\[\]]*\])?")


def read(text: str, path: Path | None) -> Reading:
    front_matter = _FRONT_MATTER.match(text)
    start = front_matter.end() if front_matter else 0
    # The extra line end lets the first line match as the others do.
    body = Excerpt([("\n", start, start), (text[start:], start, len(text))])
    common = Excerpt.rewritten(body.text, _EXTENSIONS, _as_commonmark)
    return read_commonmark(common.text).within(body.text, common).within(text, body)


def ignore_edit(text: str, offset: int, word: str) -> tuple[int, str] | None:
    place = place_outside_links(text, offset)
    return None if place is None else (place, f"<!-- osimlint: ignore {word} -->")


def place_outside_links(text: str, offset: int) -> int | None:
    """A comment would show in an image's description, and break a link that is its own label."""
    if not (link := _IN_BRACKETS.match(text, offset)) or "\n\n" in link[0]:
        return place_for_comment(text, offset)
    if link.end() <= line_around(text, offset)[1]:
        return link.end()
    return place_for_comment(text, offset) if link[0].endswith(")") else None


def _as_commonmark(found: re.Match[str]) -> str:
    match found.lastgroup:
        case "code":
            return found[0]
        case "division":
            return "\n"
        case "admonition":
            # As the body of a list item, its indented body is no longer code.
            return f"\n{found['indent']}-   #"
        case "math":
            return f"\n{found['indent']}{as_context(found['math'].strip('$'))}"
        case "template" if _is_alone_on_line(found):
            return ""
        case "template" | "citation" | "formula":
            # Inside a link's address, where templates are common, a space would end the link.
            return as_context(found[0].replace(" ", ""))
        case _:
            return ""


def _is_alone_on_line(found: re.Match[str]) -> bool:
    following = found.string[found.end() : found.end() + 1]
    return found.string[found.start() - 1] == "\n" and following in ("", "\n")
