"""Finds the prose that a Markdown fence has swallowed for want of its closing line."""

import re
from collections.abc import Callable

from osimlint.prose.excerpt import Excerpt, Piece
from osimlint.prose.lines import line_around
from osimlint.prose.reading import Reading

_OPENING = re.compile(r"(`++|~++)[ \t]*+(.*+)")
_NEXT_PARAGRAPH = re.compile(r"\n[ \t]*+\n(?=.*?\S)")


def recover(
    reading: Reading, start: int, end: int, contents: list[Piece], read: Callable[[str], Reading]
) -> None:
    """Read on from the paragraph after an unclosed fence. It may be code, so it is protected."""
    text = reading.source
    if not contents or not (opening := _OPENING.match(text, start, end)):
        return
    fence, language = opening.groups()
    code = Excerpt(contents)
    is_closed = fence in text[contents[-1][2] : end]
    if not is_closed and not language and code.text.strip() and _follows_text(text, start):
        # This is likelier the closing line of another fence, with code and prose swapped above.
        reading.unclosed("the code fence", start)
        return
    # A line that names a language closes no fence, but shows that the writer thought it closed.
    another = re.compile(rf"^ {{0,3}}{fence}(?= ?[\w{{][^`\n]*+$)", re.MULTILINE)
    ends = [found.start() for found in another.finditer(code.text)]
    resumed = 0
    for until in ends if is_closed else [*ends, len(code.text)]:
        if paragraph := _NEXT_PARAGRAPH.search("\n" + code.text[resumed:until]):
            first = resumed + paragraph.end() - 1
            reading.include(read(code.text[first:until]).within(code.text, first), code)
            reading.protect(start, end)
        resumed = until


def _follows_text(text: str, offset: int) -> bool:
    line_start = line_around(text, offset)[0]
    return line_start > 0 and bool(text[slice(*line_around(text, line_start - 1))].strip(" \t>"))
