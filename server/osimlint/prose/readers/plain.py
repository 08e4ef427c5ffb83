"""Plain text, in which a line end may be a wrap or the end of a paragraph."""

import re
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from osimlint.prose.block import normalise
from osimlint.prose.excerpt import Span
from osimlint.prose.lines import line_spans
from osimlint.prose.readers.columns import protect_tables, protect_titles
from osimlint.prose.reading import Reading

BULLET = r"(?:[-*+•◦▪‣–]|\(?(?:\d{1,2}|[a-z])[.)]|#{1,6})[^\S\n]+"

_WIDEST_WRAP = 132
_NARROWEST_USUAL_WRAP = 56
# `fmt` and people wrap a little early, to even out the lines.
_FULL_SHARE = 0.8
_MARGIN = re.compile(rf"(?P<indent>(?:\s|>(?=[>\s]|$))*+)(?P<bullet>{BULLET})?")
_ALPHANUMERIC = re.compile(r"[^\W_]")
_RULE = re.compile(r"(\S)(?: ?\1){2,}")
_SENTENCE_END = re.compile(r"[.!?…:][\"')\]*_»]*$|[—-]\"$")
_BROKEN_WORD = re.compile(r"\w[-\u2010\u00ad]")
_DIRECTIVE = re.compile(
    r"`(?!\s)[^`]*+(?<!\s)`|(?P<inside>\[osimlint:[^\[\]]*+\](?=\W*+\w))"
    r"|(?P<directive>(?:^[^\w`\[]*+\[? ?|[\[(]|(?<!\S)(?:#|//)\s*+)"
    r"osimlint:\s*+(?:ignore|off|on)\b.*)"
)


class _Line(NamedTuple):
    start: int
    end: int
    text: str
    """Normalised, so that how the file was saved has no say in where its paragraphs end."""
    indent: int
    bullet: int
    ends_sentence: bool
    is_quoted: bool

    @property
    def width(self) -> int:
        return self.indent + self.bullet + len(self.text)


def read(text: str, path: Path | None) -> Reading:
    reading = Reading(text)
    read_lines(reading, line_spans(text))
    protect_tables(reading)
    protect_titles(reading)
    return reading


def read_lines(reading: Reading, spans: Iterable[Span]) -> None:
    """Join the lines that were wrapped, and keep the others apart."""
    lines = (
        _measure(reading.source, *kept)
        for span in spans
        # A directive on a line of its own does not split the paragraph around it.
        if (kept := without_directive(reading, span)) == span or kept[0] < kept[1]
    )
    for has_text, run in groupby(lines, key=_has_text):
        if has_text:
            _read_run(reading, list(run))


def without_directive(reading: Reading, line: Span) -> Span:
    """Note the ignore comment that ends a line, if any, and return the rest of the line."""
    start, end = line
    if reading.source.find("osimlint:", start, end) >= 0:
        for found in _DIRECTIVE.finditer(reading.source[start:end]):
            if found["inside"]:
                reading.comment(start + found.start(), start + found.end())
            elif found["directive"]:
                reading.comment(start + found.start(), end)
                return start, start + found.start()
    return line


def _measure(source: str, start: int, end: int) -> _Line:
    line = source[start:end].rstrip()
    margin = _MARGIN.match(line)
    assert margin
    text = normalise(line[margin.end() :])
    return _Line(
        start + margin.end("indent"),
        start + len(line),
        text,
        indent=len(margin["indent"]),
        bullet=len(margin["bullet"] or ""),
        ends_sentence=bool(_SENTENCE_END.search(text[-8:])),
        is_quoted=">" in margin["indent"],
    )


def _has_text(line: _Line) -> bool:
    return bool(line.text) and not _RULE.fullmatch(line.text)


def _read_run(reading: Reading, lines: list[_Line]) -> None:
    """Read lines that have no blank line between them."""
    for line in lines:
        if line.is_quoted:
            reading.quote(line.start, line.end)
    full = _full_width(lines)
    first = previous = lines[0]
    reading.copy(first.start + first.bullet, first.end)
    for line in lines[1:]:
        if _continues(first, previous, line, full):
            if not _BROKEN_WORD.fullmatch(reading.source, previous.end - 2, previous.end):
                reading.put(" ", previous.end, line.start)
            reading.copy(line.start, line.end)
        else:
            reading.end_block()
            reading.copy(line.start + line.bullet, line.end)
            first = line
        previous = line
    reading.end_block()


def _full_width(lines: list[_Line]) -> float:
    """How far a line and the next word must reach for a wrap to explain the break between them."""
    # Not the very widest line, which may be a URL that could not be wrapped.
    width = sorted(line.width for line in lines)[len(lines) * 4 // 5]
    unfinished = sum(not line.ends_sentence for line in lines[:-1])
    if 2 * unfinished >= len(lines) - 1 and width <= _WIDEST_WRAP:
        return _FULL_SHARE * width
    # Sentences end at a few wraps in a row by chance, but not at most wraps of a long run.
    if len(lines) <= 4 and width <= _WIDEST_WRAP:
        return max(_FULL_SHARE * width, _NARROWEST_USUAL_WRAP)
    return float("inf")


def _continues(first: _Line, previous: _Line, line: _Line, full: float) -> bool:
    """Whether a line carries on the block that runs from `first` to `previous`."""
    is_full = previous.width + 1 + len(line.text.partition(" ")[0]) > full
    if line.bullet:
        # A dash or a number may also land at the start of a line by chance.
        return is_full and not first.bullet and not previous.ends_sentence
    if " " not in previous.text and " " not in line.text:
        return False
    if previous.ends_sentence:
        return is_full and (line.indent <= previous.indent or bool(first.bullet))
    opening = _ALPHANUMERIC.search(line.text)
    if not opening or opening[0].islower() or previous.text[-1] in ",;":
        return True
    # What is left is a heading, unless it is as long as a wrapped line.
    return is_full or _NARROWEST_USUAL_WRAP <= previous.width <= _WIDEST_WRAP
