"""Where the environments of a LaTeX source end, even if they are never closed."""

import re
from collections import defaultdict
from functools import cached_property

from osimlint.prose.readers.latex_definitions import DEFINERS, Edge, Meanings, definition_at
from osimlint.prose.readers.latex_syntax import Syntax

_EDGE = re.compile(r"%.*|\\(?:(begin|end) ?\{([^{}]*+)\}|([a-zA-Z@]++)\*?|.)")
_BLANK_LINES = re.compile(r"\n[ \t]*+\n\s*+")
_PROSE_LINE = r"\n[ \t]*+(?:[a-zA-Z]{2,}+,? (?:\$[^$\n]*+\$,? |[aI] )?){3}[a-zA-Z]{2}"
_RECOVERY = re.compile(rf"\n[ \t]*+\n|{_PROSE_LINE}|\\(?:begin|end)\{{document\}}|\Z")


class Environments:
    def __init__(self, syntax: Syntax, meanings: Meanings) -> None:
        self._syntax = syntax
        self._text = syntax.text
        self._meanings = meanings

    @cached_property
    def _closers(self) -> dict[int, re.Match[str]]:
        r"""The `\end`, or the command that stands for one, by where its environment starts."""
        closers = {}
        opened: dict[str, list[int]] = defaultdict(list)
        offset = 0
        while found := _EDGE.search(self._text, offset):
            side, name, command = found.groups()
            offset = found.end()
            edge = Edge(name.rstrip("*"), side == "begin") if side else None
            if command in DEFINERS:
                offset = definition_at(self._syntax, command, offset)[2]
            elif edge := edge or self._meanings.edges.get(command):
                starts = opened[edge.environment]
                if edge.opens:
                    starts.append(found.start())
                elif starts:
                    closers[starts.pop()] = found
        return closers

    def end(self, start: int) -> int | None:
        return closer.end() if (closer := self._closers.get(start)) else None

    def code_end(self, start: int, inside: int) -> int:
        return self.end(start) or self._next_prose(inside)

    def math_end(self, start: int, inside: int) -> int:
        """Math cannot hold a paragraph, so a closer after one belongs to some other formula."""
        if closer := self._closers.get(start):
            blank = _BLANK_LINES.search(self._text, inside, closer.start())
            if not blank or blank.end() == closer.start():
                return closer.end()
        return self._next_prose(inside)

    def verbatim_end(self, name: str, inside: int) -> int | None:
        r"""Only its own `\end`, written out, ends verbatim text."""
        found = re.compile(rf"\\end ?\{{{re.escape(name)}\*?\}}").search(self._text, inside)
        return found.end() if found else None

    def _next_prose(self, offset: int) -> int:
        found = _RECOVERY.search(self._text, offset)
        assert found
        return found.start()
