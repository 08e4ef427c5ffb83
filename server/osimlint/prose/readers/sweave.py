"""LaTeX with chunks of R in it, as Sweave and knitr read it."""

import re
from collections.abc import Iterator
from pathlib import Path

from osimlint.prose.excerpt import Edit, Excerpt
from osimlint.prose.readers import latex
from osimlint.prose.readers.latex import ignore_edit, outside_definitions
from osimlint.prose.reading import Reading

__all__ = ["ignore_edit", "outside_definitions", "read"]

_EDGE = re.compile(r"^[ \t]*+(?:<<(?P<options>.*)>>=.*+|@[ \t]*+(?:%.*+)?$|@(?=[ \t]))", re.M)
_CAPTION = re.compile(r"""\bfig\.(?:s?cap|alt) *+= *+(["'])((?:(?!\1)[^\\]|\\.)*+)\1""")
_NEXT_PARAGRAPH = re.compile(r"\n[ \t]*+\n\s*+\S|\\end\{document\}")


def read(text: str, path: Path | None) -> Reading:
    reading = Reading(text)
    plain = Excerpt.edited(text, _without_chunks(reading))
    reading.include(latex.read(plain.text, path), plain)
    return reading


def _without_chunks(reading: Reading) -> Iterator[Edit]:
    """A chunk ends at an `@`, or where the next one starts. Only its caption is kept."""
    text = reading.source
    code: int | None = None
    for edge in _EDGE.finditer(text):
        start, end = edge.span()
        yield (start if code is None else code), start, ""
        code = None if edge["options"] is None else end
        for caption in _CAPTION.finditer(text, start, end) if code else ():
            yield start, caption.start(2), "\\caption{"
            # R's strings double their backslashes.
            for pair in re.compile(r"\\\\").finditer(text, *caption.span(2)):
                yield *pair.span(), "\\"
            start = caption.end()
            yield caption.end(2), start, "}"
        yield start, end, "\\par{}" if code else ""
    if code is not None:
        if _NEXT_PARAGRAPH.search(text, code):
            reading.unclosed("the chunk", code)
        yield code, len(text), ""
