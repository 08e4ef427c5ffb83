"""Plain text as programmers write it, with code set off by indentation, fences or prompts."""

import re
from collections.abc import Iterable, Iterator

from osimlint.prose.excerpt import Span
from osimlint.prose.readers.plain import BULLET

_FENCE = re.compile(r"\s*(?:```|~~~|[@\\](?:end)?code\b|</?pre>)")
_PROMPT = re.compile(r"\s*(?:>>>|\$ |@example\b|diff --git |Traceback \()")
_MARGIN = re.compile(rf"(\s*)({BULLET})?")
_STATEMENT = re.compile(
    r"(?:[{}]|[)\]];)\s*$|^\s*(?:[\w.\[\]]+ [-+|]?= |[\w.]+\(.*\);?\s*$|#\s*(?:include|define)\b)"
    r"|^\s*(?:import [\w.]+\s*$|from [\w.]+ import |(?:def|class) \w+[(:]|return \S+\s*$)"
    r"|^\s*\.\. (?:code|sourcecode|math|doctest)"
)
# What opens a section of a docstring in the styles of Sphinx, Javadoc, Doxygen and Google.
_LABEL = re.compile(
    r"\s*(?:\.\. [\w-]+::(?: [\d.]+)?|:\w[\w *]*:"
    r"|[@\\](?:param|arg|throws|tparam)(?:\[.*?\])?(?: \{.*?\})? +\S+(?: -)?"
    r"|[@\\][a-z]+\b(?: \{.*?\})?|(?<=[ \t])[*\w]+(?: \([^)]*\))?:(?= ))"
)
_CODE_INDENT = 4


def without_code(source: str, lines: Iterable[Span]) -> Iterator[Span]:
    """The same lines, with those that are code made empty, and a break in place of a label."""
    fenced = prompted = indented = False
    after_blank = True
    prose_indent = text_indent = 0
    for start, end in lines:
        line = source[start:end].expandtabs(_CODE_INDENT)
        margin = _MARGIN.match(line)
        assert margin
        is_fence = bool(_FENCE.match(line))
        fenced ^= is_fence
        if is_blank := not line.strip():
            prompted = False
        else:
            prompted = prompted or bool(_PROMPT.match(line))
            is_deep = len(margin[1]) >= prose_indent + _CODE_INDENT
            indented = is_deep and (after_blank or indented) and not margin[2]
        after_blank = is_blank
        in_list_item = prose_indent < text_indent == len(margin[1])
        if is_blank or is_fence or fenced or prompted or indented:
            yield start, start
        elif _STATEMENT.search(line):
            prose_indent = text_indent = len(margin[1])
            yield start, start
        elif not in_list_item and (label := _LABEL.match(source, start, end)):
            # The section's text may be indented under its label.
            prose_indent = text_indent = margin.end() + _CODE_INDENT - 1
            yield from [(start, start), (label.end(), end)]
        else:
            # Writers indent code from a list item's bullet, not from its text.
            if margin[2] or margin.end() != text_indent:
                prose_indent = max(len(margin[1]), margin.end() - _CODE_INDENT + 1)
            text_indent = margin.end()
            yield start, end
