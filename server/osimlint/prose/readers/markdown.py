"""Markdown, with the blocks that Quarto, MyST, MkDocs and site generators add to it."""

import re
from pathlib import Path

from osimlint.prose.excerpt import Excerpt
from osimlint.prose.lines import line_around
from osimlint.prose.readers.commonmark import read_commonmark
from osimlint.prose.readers.html import place_for_comment
from osimlint.prose.reading import Reading, as_context

# Block syntax from outside CommonMark. With the line end as its prefix, it is found quickly.
_EXTENSIONS = re.compile(
    r"\n(?P<indent>[ \t]*+)(?::::.*"
    r"|(?P<admonition>(?:!!!|\?\?\?\+?) \w.*|=== \".*)"
    r"|(?P<math>\$\$(?:[^$\n`]|\n(?!\s*\n))++\$\$|\\\[\n(?:[^\n`]++\n){1,40}?[ \t]*\\\])"
    r"|\{(?:%-?|\{[<%]) *highlight\b(?s:.{0,5000}?)(?:end|/ *)highlight *-?[>%]\}+)"
)
_IN_BRACKETS = re.compile(r"[^\[\]]{0,500}\](?:\([^()]*\)|\[[^\[\]]*\])?")


def read(text: str, path: Path | None) -> Reading:
    # The extra line end lets the first line match as the others do.
    body = Excerpt([("\n", 0, 0), (text, 0, len(text))])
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
    if found["admonition"]:
        # As the body of a list item, its indented body is no longer code.
        return f"\n{found['indent']}-   #"
    if found["math"]:
        return f"\n{found['indent']}{as_context(found['math'].strip('$'))}"
    return "\n"
