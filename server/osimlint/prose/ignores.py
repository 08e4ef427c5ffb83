"""The `osimlint: ignore` family of comments."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from osimlint.prose.block import Piece, normalise
from osimlint.prose.lines import LineIndex

# Only punctuation may precede the name, so a comment that merely talks about one is not one.
_DIRECTIVE = re.compile(
    r"^[^\w`\n]*osimlint:[ \t]*(ignore-next-line|ignore-file|ignore|off|on)(?![\w]|-\w)(.*)",
    re.MULTILINE,
)
_REASON = re.compile(r"\s--\s.*")
_WORD = re.compile(r"\w+(?:['-]\w+)*")


class Ignore(NamedTuple):
    """A span of the source in which some words, or with none named all words, are let be."""

    start: int
    end: int
    words: frozenset[str]

    def covers(self, offset: int, word: str) -> bool:
        return self.start <= offset < self.end and (not self.words or _fold(word) in self.words)


def _fold(word: str) -> str:
    return normalise(word).casefold()


def find_ignores(source: str, comments: Iterable[Piece]) -> list[Ignore]:
    directives = [
        (directive[1], directive[2], start + directive.start(1), end)
        for text, start, end in comments
        for directive in _DIRECTIVE.finditer(text)
    ]
    if not directives:
        return []
    lines = LineIndex(source)
    ignores = []
    switched_off: list[Ignore] = []
    for name, arguments, offset, comment_end in sorted(directives, key=lambda found: found[2]):
        words = frozenset(_WORD.findall(_fold(_REASON.sub("", arguments))))
        if name == "ignore-file":
            ignores.append(Ignore(0, len(source), words))
        elif name == "ignore":
            ignores.append(Ignore(*lines.line_span(lines.position(offset)[0]), words))
        elif name == "ignore-next-line":
            ignores.append(Ignore(*_next_line(source, lines, comment_end), words))
        elif name == "off":
            switched_off.append(Ignore(offset, len(source), words))
        else:
            ignores += [region._replace(end=offset) for region in switched_off]
            switched_off = [
                Ignore(offset, len(source), region.words - words)
                for region in switched_off
                if words and region.words - words
            ]
    return ignores + switched_off


def _next_line(source: str, lines: LineIndex, comment_end: int) -> tuple[int, int]:
    """The next line that is neither blank nor another directive."""
    line = lines.position(comment_end - 1)[0]
    while True:
        line += 1
        start, end = lines.line_span(line)
        text = source[start:end]
        if start == len(source) or (text.strip() and not _DIRECTIVE.match(text)):
            return start, end
