"""Comments and docstrings in source code, as Pygments finds them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from pygments.lexer import Lexer
from pygments.lexers import find_lexer_class_for_filename, guess_lexer
from pygments.token import Comment, String

from osimlint.prose.excerpt import Excerpt, Span
from osimlint.prose.lines import line_around, line_spans
from osimlint.prose.readers.columns import protect_tables, protect_titles
from osimlint.prose.readers.markdown_labels import protect_labels
from osimlint.prose.readers.notes import without_code
from osimlint.prose.readers.plain import read_lines
from osimlint.prose.reading import Reading, marked

_NOT_REMARKS = (Comment.Preproc, Comment.PreprocFile, Comment.Hashbang)
_LINE_MARKER = r"#+:?|//[/!]*|--+(?: [|^])?"
_OPENER = re.compile(
    rf"""\s*(?:(?P<block>/\*[*!]*|--\[=*\[|\{{-\|?|#=|=begin|[rRuU]?(?:"{{3}}|'{{3}}))"""
    rf"|{_LINE_MARKER})? ?"
)
_CLOSER = re.compile(r"""(?:\*+/|\]=*\]|-\}|=#|=end|"{3}|'{3})\Z""")
_CONTINUATION = re.compile(r"[ \t]*(?:\*+(?: |$))?")
_OWN_LINE_MARKER = re.compile(r"[ \t]*(?:#|//(?![/!])|--)(?= )")
_MARKUP = re.compile(
    r"(?:(?::\w++){1,3}:|(?<![\w`]))``?(?!\s)(?P<code>[^`\n]++)(?<![\s(])``?"
    r"|\{@\w++ (?P<link>[^{}\n]*+)\}"
    r"|<(?:code|tt|c)>(?P<element>[^<\n]*)</\w+>"
    r"|^(?:noqa|type:|pylint:|pragma|fmt:|eslint-|go:|SPDX-|-\*-).*"
    r"|</?(?:p|b|i|em|strong|li|ul|ol|br|summary|remarks|returns|param)\b[^<>\n]*>|\\[nt]\b",
    re.MULTILINE,
)


def read(text: str, path: Path | None) -> Reading:
    reading = Reading(text)
    # One at a time, so that what a remark leaves open hides nothing in the next.
    for lines in _remark_lines(text, _lexer(text, path)):
        remark = Excerpt.of_lines(text, lines)
        reading.include(_read_remark(remark.text), remark)
    return reading


def _read_remark(text: str) -> Reading:
    bare = Excerpt.rewritten(text, _MARKUP, _without_markup)
    reading = Reading(bare.text)
    read_lines(reading, without_code(bare.text, line_spans(bare.text)))
    reading = reading.within(text, bare)
    protect_tables(reading)
    protect_titles(reading)
    protect_labels(reading)
    return reading


def ignore_edit(text: str, offset: int, word: str) -> tuple[int, str] | None:
    """Only for ordinary line comments: in a docstring, the directive would be published."""
    start, end = line_around(text, offset)
    marker = _OWN_LINE_MARKER.match(text, start, end)
    return (start, f"{marker[0]} osimlint: ignore-next-line {word}\n") if marker else None


def _lexer(text: str, path: Path | None) -> Lexer:
    return (path and _lexer_for_suffix(path.suffix.lower())) or guess_lexer(text[:2000])


@lru_cache(maxsize=64)
def _lexer_for_suffix(suffix: str) -> Lexer | None:
    # Pygments would take a header for Objective-C.
    lexer_class = find_lexer_class_for_filename("name" + {".h": ".cpp"}.get(suffix, suffix))
    return lexer_class() if lexer_class else None


def _remarks(text: str, lexer: Lexer) -> Iterator[Span]:
    """Each comment and docstring. Some lexers yield one in several tokens."""
    start = end = 0
    # Lexers expect the final line end that `get_tokens` would add.
    for offset, kind, token in lexer.get_tokens_unprocessed(text + "\n"):
        if kind is String.Doc or (kind[:1] == Comment and kind not in _NOT_REMARKS):
            opener = _OPENER.match(text, start)
            in_line_comment = opener and not opener["block"] and text.startswith("\n", end - 1)
            if offset != end or in_line_comment:
                yield start, end
                start = offset
            end = min(offset + len(token), len(text))
    yield start, end


def _remark_lines(text: str, lexer: Lexer) -> Iterator[list[Span]]:
    """The lines of each remark without their markers. A run of line comments is one remark."""
    lines: list[Span] = []
    previous_end = 0
    for start, end in _remarks(text, lexer):
        end = start + len(text[start:end].rstrip())
        opener = _OPENER.match(text, start, end)
        assert opener
        gap = text[previous_end:start]
        if opener["block"] or gap.strip() or gap.count("\n") > 1:
            yield lines
            lines = []
        previous_end = end
        if opener["block"] and (closer := _CLOSER.search(text, max(opener.end(), end - 80), end)):
            end = closer.start()
        first, *others = line_spans(text, opener.end(), end)
        # If all the other lines are a literal block, they do not show where the margin is.
        widest = len(text)
        if others and opener[0].rstrip().endswith(("'", '"')) and text.endswith("::", *first):
            widest = opener.start("block") - line_around(text, opener.end())[0]
        lines += [first, *_dedented(text, others, widest)]
    yield lines


def _dedented(text: str, lines: list[Span], widest: int) -> list[Span]:
    margins = [_CONTINUATION.match(text, *line) for line in lines]
    widths = [len(margin[0]) for margin in margins if margin and margin.end() < margin.endpos]
    common = min([widest, *widths])
    return [(min(start + common, end) if widths else end, end) for start, end in lines]


def _without_markup(found: re.Match[str]) -> str:
    return marked(found[found.lastgroup]) if found.lastgroup else " "
