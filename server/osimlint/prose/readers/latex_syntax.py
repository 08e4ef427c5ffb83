"""Where the groups, arguments and conditionals of a LaTeX source end."""

import re
from functools import cached_property

from osimlint.prose.excerpt import Span

_VERB = r"\\(?:[vV]erb\*?|lstinline)(?P<bar>[^\w\s{\[])(?:(?!(?P=bar)).){0,500}+(?P=bar)"
# A percent sign starts no comment in a URL, or in verbatim text.
_BRACE = re.compile(
    r"(?=[\\:%{}])(?:\\(?:url|href|nolinkurl|path|Verb|lstinline|mintinline)"
    r"(?:\[[^\]\n]{0,200}+\])?(?:(?<=mintinline)\{[\w+-]*+\})?(?P<verbatim>\{[^{}\n]*+\})"
    rf"|{_VERB}|\\.|://[^\s{{}}]*+|(?<=\S)%[0-9A-F]{{2}}|%.*|[{{}}])"
)
# What looks like a conditional but takes arguments, as `\ifthenelse` does, has no `\fi`.
_CONDITIONAL = re.compile(
    rf"{_VERB}|%.*|\\(?:newif\s*+\\[a-zA-Z@]+|let\s*+\\[a-zA-Z@]++\s*+=?\s*+\\[a-zA-Z@]+"
    r"|(?P<name>iffalse|else|fi|if(?!f\b)[a-zA-Z@]*+(?!\{))(?![a-zA-Z@])|.)"
)
_OPTION = re.compile(r"\[(?:[^\[\]{}]|\{[^{}]*+\}){0,300}+\]|<[\d+,-]++>")
_GAP = re.compile(r"[ \t]*+(?:%.*+\n[ \t]*+|\n[ \t]*+)?(?:%.*+\n[ \t]*+){0,20}+(?=[{\[])")


class Syntax:
    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def group_ends(self) -> dict[int, int]:
        """By the offset of the opening brace. A group that is never closed is no group."""
        ends = {}
        opened = []
        for brace in _BRACE.finditer(self.text):
            if brace[0] == "{":
                opened.append(brace.start())
            elif brace[0] == "}" and opened:
                ends[opened.pop()] = brace.end()
            elif brace["verbatim"]:
                ends[brace.start("verbatim")] = brace.end()
                # The language of `\mintinline` is a group too.
                if (first := self.text.index("{", brace.start())) not in ends:
                    ends[first] = brace.start("verbatim")
        return ends

    @cached_property
    def branch_ends(self) -> dict[int, int]:
        r"""Where the first branch of each conditional ends, after its `\else` or `\fi`."""
        ends: dict[int, int] = {}
        opened = []
        for found in _CONDITIONAL.finditer(self.text):
            name = found["name"] or ""
            if name.startswith("if"):
                opened.append(found.start())
            elif name and opened:
                ends.setdefault(opened.pop() if name == "fi" else opened[-1], found.end())
        return ends

    def arguments(self, offset: int, most: int = 9, gaps: int = 1) -> tuple[list[Span], int]:
        """The insides of the groups that follow a command, and where they and its options end.

        White space may stand before the first `gaps` groups. Before a later one, it means that the
        group is no argument.
        """
        arguments: list[Span] = []
        while True:
            gap = _GAP.match(self.text, offset) if len(arguments) < gaps else None
            start = gap.end() if gap else offset
            if (not arguments or len(arguments) < most) and (option := self.option(start)):
                offset = option[1] + 1
            elif start in self.group_ends and len(arguments) < most:
                offset = self.group_ends[start]
                arguments.append((start + 1, offset - 1))
            else:
                return arguments, offset

    def option(self, offset: int) -> Span | None:
        """The inside of the option that starts here."""
        found = _OPTION.match(self.text, offset)
        return found and (offset + 1, found.end() - 1)
