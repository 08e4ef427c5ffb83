"""The `osimlint: ignore` family of comments."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from osimlint.prose.excerpt import Span
from osimlint.prose.lines import LineIndex
from osimlint.prose.reading import Comment
from osimlint.prose.spans import Spans

# Only punctuation may precede the name, so a comment that merely talks about one is not one.
_DIRECTIVE = re.compile(
    r"^[^\w`\n]*osimlint:[^\S\n]*(ignore-next-line|ignore-file|ignore|off|on)(?!-?\w)(.*)",
    re.MULTILINE,
)
_REASON = re.compile(r"(?:\s-{1,3}\s|[–—]).*")
_WORD = re.compile(r"\w+(?:'\w+)*")
_EVERY_WORD = ""

Fold = Callable[[str], str]
"""Gives the form in which two words are the same, which depends on their language."""


class Ignores:
    """Where the comments of a source say that words are to be let be."""

    def __init__(self, source: str, comments: Sequence[Comment]) -> None:
        self._source = source
        self._comments = comments
        self._by_fold: dict[Fold, dict[str, Spans]] = {}

    def cover(self, offset: int, word: str, fold: Fold) -> bool:
        if not self._comments:
            return False
        if fold not in self._by_fold:
            self._by_fold[fold] = self._spans_by_word(fold)
        by_word = self._by_fold[fold]
        keys = by_word.keys() & {_EVERY_WORD, fold(word)}
        return any(by_word[key].overlap(offset, offset + 1) for key in keys)

    def _spans_by_word(self, fold: Fold) -> dict[str, Spans]:
        by_word: dict[str, list[Span]] = defaultdict(list)
        for span, word in _ignored_spans(self._source, self._comments, fold):
            by_word[word].append(span)
        return {word: Spans(spans) for word, spans in by_word.items()}


def _ignored_spans(
    source: str, comments: Iterable[Comment], fold: Fold
) -> Iterator[tuple[Span, str]]:
    lines = LineIndex(source)
    off_since: dict[str, int] = {}
    next_line = 0
    for comment in sorted(comments, key=lambda comment: comment.start):
        for name, arguments in _DIRECTIVE.findall(comment.text):
            named = _WORD.findall(fold(_REASON.sub("", arguments)))
            if name == "on":
                # Other words are a remark, which must not leave the rest of the file unchecked.
                named = [word for word in named if word in off_since] or list(off_since)
            for word in named or [_EVERY_WORD]:
                if name == "ignore-file":
                    yield (0, len(source)), word
                elif name == "ignore":
                    yield lines.line_span(lines.position(comment.start)[0]), word
                elif name == "ignore-next-line":
                    # Never looking back keeps a long stack of these comments cheap.
                    following = lines.position(comment.end - 1)[0] + 1
                    next_line = _line_with_text(source, lines, max(next_line, following))
                    start, end = lines.line_span(next_line)
                    yield (start, max(end, comment.reach)), word
                elif name == "off":
                    off_since.setdefault(word, comment.start)
                elif word in off_since:
                    yield (off_since.pop(word), comment.start), word
    for word, start in off_since.items():
        yield (start, len(source)), word


def _line_with_text(source: str, lines: LineIndex, line: int) -> int:
    """The first line from this one on that is neither blank nor another directive."""
    while True:
        start, end = lines.line_span(line)
        text = source[start:end]
        if start == len(source) or (text.strip(" \t>") and not _DIRECTIVE.match(text)):
            return line
        line += 1
