"""Plain text as programmers write it, with code set off by indentation, fences or prompts."""

import re
from collections.abc import Iterable, Iterator

from osimlint.prose.excerpt import Span
from osimlint.prose.readers import directives
from osimlint.prose.readers.plain import BULLET

_FENCE = re.compile(
    # A longer line of tildes underlines a title.
    r"\s*+(?:(?P<run>```|~~~(?!~~))[`~]*+|[@\\](?P<command>code|verbatim)\b|(?:<\w++>)?<pre\b)"
)
_DIRECTIVE = re.compile(r"\s*+\.\. (?:\w++:(?!:))*+([\w-]++)::")
_PROSE_DIRECTIVES = (
    directives.ADMONITIONS | directives.TITLED | directives.VERSIONED | directives.CONTAINERS
)
_PROMPT = re.compile(r"\s*(?:>>>|\$ |@example\b|diff --git |Traceback \()")
_MARGIN = re.compile(rf"(\s*)({BULLET})?")
_STATEMENT = re.compile(
    r"(?:[{}]|[)\]];)\s*$|^\s*(?:[\w.\[\]]+ [-+|]?= |[\w.]+\(.*\);?\s*$|#\s*(?:include|define)\b)"
    r"|^\s*(?:import [\w.]+\s*$|from [\w.]+ import |(?:def|class) \w+[(:]|return \S+\s*$)"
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
    prompted = indented = False
    literal_indent: int | None = None
    after_blank = True
    prose_indent = text_indent = 0
    for start, end in _without_fences(source, list(lines)):
        line = source[start:end].expandtabs(_CODE_INDENT)
        margin = _MARGIN.match(line)
        assert margin
        if literal_indent is not None and (len(margin[1]) > literal_indent or not line.strip()):
            after_blank = True
            yield start, start
            continue
        directive = _DIRECTIVE.match(line)
        opens_code = bool(directive and directive[1] not in _PROSE_DIRECTIVES)
        is_literal_next = opens_code or (not directive and line.rstrip().endswith("::"))
        literal_indent = margin.end() if is_literal_next else None
        if is_blank := not line.strip():
            prompted = False
        else:
            prompted = prompted or bool(_PROMPT.match(line))
            is_deep = len(margin[1]) >= prose_indent + _CODE_INDENT
            indented = is_deep and (after_blank or indented) and not margin[2]
        after_blank = is_blank
        in_list_item = prose_indent < text_indent == len(margin[1])
        if is_blank or opens_code or prompted or indented:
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


def _without_fences(source: str, lines: list[Span]) -> Iterator[Span]:
    """A fence that is never closed ends with its paragraph."""
    never_closed: set[str] = set()
    index = 0
    while index < len(lines):
        if not (fence := _FENCE.match(source, *lines[index])):
            yield lines[index]
            index += 1
            continue
        closer = fence["run"] or (f"end{fence['command']}" if fence["command"] else "</pre>")
        later = range(index + 1, len(lines))
        last = index if source.find(closer, fence.end(), lines[index][1]) >= 0 else None
        if last is None and closer not in never_closed:
            last = next((at for at in later if source.find(closer, *lines[at]) >= 0), None)
        if last is None:
            never_closed.add(closer)
            blanks = (at for at in later if not source[slice(*lines[at])].strip())
            last = next(blanks, len(lines) - 1)
        yield from ((start, start) for start, _ in lines[index : last + 1])
        index = last + 1
