"""The inline markup of reStructuredText."""

import re
from collections.abc import Callable

from osimlint.prose.reading import Reading

SIMPLE_NAME = r"[^\W_]++(?:[-._+:][^\W_]++){0,20}+"
_LINK_ROLE = ":(?:ref|doc|term|numref|download|any):"
_INLINE = re.compile(
    r"\\\s|\\(?P<prose_escaped>.)|(?<=\S:):\n\Z|(?<!\S)::\n\Z"
    # Inline markup neither starts nor ends inside a word, and a sign in brackets starts none.
    r"|(?<![\w*`|])(?!(?<=\()`\)|(?<=\")`\"|(?<=')`')"
    r"(?:``(?P<context_literal>\S.{0,2000}?)(?<!\s)``"
    r"|\*\*(?P<prose_strong>[^\s*].{0,2000}?)(?<![\s\\])\*\*"
    r"|\*(?P<prose_emphasis>[^\s*)\]'\",](?:[^*]|\\\*){0,2000}?|['\"]\w[^*]{0,2000})(?<![\s\\])\*"
    # The words of a link, and of the few roles that only style their text, are prose.
    r"|:(?:dfn|emphasis|strong):`(?P<prose_styled>[^`]+)`"
    r"|`(?P<link>[^`<]*[^\s`<])\s+<[^<>`]+>`_"
    rf"|(?:{_LINK_ROLE})?"
    rf"`(?P<prose_link>[^`<]*[^\s`<])\s+<[^<>`]+>`(?:__|{_LINK_ROLE}|(?!:\S+:))"
    r"|`(?P<prose_anonymous>[^\s`<][^`]*)`__"
    # These words are also the name by which a reference finds its target.
    r"|(?:_|:term:)`(?P<name_marked>[^\s`][^`]*)`|`(?P<name_phrase>[^\s`<][^`]*)`_"
    r"|(?::[\w:.+-]{1,60}:)?`[~!]?(?P<context_role>[^\s`][^`]*)(?<!\s)`(?:__?|:[\w:.+-]+:)?"
    r"|\|(?P<context_substitution>[^\s|][^|]{0,100})(?<!\s)\|_{0,2}"
    rf"|\[(?:\d+|#(?:{SIMPLE_NAME})?|\*)\]_|\[(?P<context_citation>{SIMPLE_NAME})\]_"
    rf"|(?P<name_simple>{SIMPLE_NAME})__?)(?!\w)",
    re.DOTALL,
)
# Markup does not nest, but writers put literals in it all the same.
_INSIDE = re.compile(
    r"\\\s|\\(?P<prose_escaped>.)|(?::[\w:.+-]{1,60}:)?``?(?P<context_literal>[^`]+)``?_{0,2}"
)
_REFERENCE = re.compile(rf"`([^`<>]++)`_|<([^`<>]+)_>|(?<![\w.+:-])({SIMPLE_NAME})_(?!\w)")


def referenced_names(text: str) -> set[str]:
    return {_as_name("".join(groups)) for groups in _REFERENCE.findall(text)}


def read_inline(text: str, is_referenced: Callable[[str], bool]) -> Reading:
    reading = Reading(text)
    for found in reading.copy_around(_INLINE, 0, len(text)):
        group = found.lastgroup or ""
        if group.startswith("context"):
            reading.context(found[group], *found.span())
        elif group:
            reading.copy_marked(_INSIDE, *found.span(group))
            if group.startswith("name") or (
                group == "link" and is_referenced(_as_name(found[group]))
            ):
                reading.protect(*found.span())
    reading.end_block()
    return reading


def _as_name(text: str) -> str:
    return " ".join(text.lower().split())
