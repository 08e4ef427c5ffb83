"""LaTeX.

This is a scanner rather than pylatexenc, whose time grows with the square of a text's length.
"""

import re
from pathlib import Path

from osimlint.prose.excerpt import Span
from osimlint.prose.lines import line_around
from osimlint.prose.readers import latex_names as names
from osimlint.prose.reading import Reading

_ACCENT = r"""\\(?:[`'^~=."]|[urHvck](?![a-zA-Z]) ?)(?:\{\\?[a-zA-Z]\}|\\i\b ?|[a-zA-Z])"""
_IN_PARAGRAPH = r"(?:[^$\\\n]|\\.|\n(?![ \t]*\n))"
_TOKEN = re.compile(
    rf"(?=[\\%$\n{{}}&~`'-])(?:(?P<accent>\{{{_ACCENT}\}}|{_ACCENT})"
    r"|(?P<comment>%[^\n]*(?:\n[ \t]*+(?!\n))?)"
    r"|(?P<boundary>\n[ \t]*\n|&)"
    rf"|(?P<math>\$\${_IN_PARAGRAPH}*+\$\$|\${_IN_PARAGRAPH}++\$"
    r"|\\\(.{0,2000}?\\\)|\\\[.{0,5000}?\\\])"
    r"|\\(?:verb\*?|lstinline(?:\[[^\]]*\])?)(?P<bar>[^\w\s{])(?P<verbatim>[^\n]*?)(?P=bar)"
    r"|\\(?:begin|end) ?\{(?P<environment>[^{}]*)\}"
    r"|\\(?P<command>[a-zA-Z@]+)\*?"
    r"|(?P<newline>\\\\\*?(?:\[[^\]\n]{0,20}\])?)"
    r"|\\(?P<escaped>.)"
    r"|(?P<typewriter>\{\\(?:tt|ttfamily)\b)"
    r"|(?P<sign>[{}~]|``?|''|---?))",
    re.DOTALL,
)
_SIGNS = {"~": " ", "``": '"', "''": '"', "`": "'", "--": "–", "---": "—"}
_ESCAPES = {**dict.fromkeys(" \n,;:", " "), **dict.fromkeys("-/@!", "")}
# A percent sign before two hexadecimal digits, inside a word, belongs to a URL.
_BRACE = re.compile(r"\\.|(?<=\S)%[0-9A-F]{2}|%.*|[{}]")
_OPTION = re.compile(r"\[(?:[^\[\]{}]|\{[^{}]*\}){0,300}+\]|<[\d+,-]+>")
_BEFORE_ARGUMENT = re.compile(r"[ \t]*(?:%.*\n[ \t]*|\n[ \t]*)?(?=[{\[])")
_DEFINED_NAME = re.compile(r"\s*\\(?:[a-zA-Z@]+|.)[^{\n]{0,40}")
_SEVERAL_WORDS = re.compile(r"[^=]{0,200}?[a-zA-Z],?\s+[a-zA-Z]+,?\s+[a-zA-Z]")
_REFERENCE = re.compile(r"(?i:cite)|ref$")
_DOCUMENT = re.compile(r"^[ \t]*\\begin\{document\}", re.MULTILINE)
_END_OF_FALSE = re.compile(r"\\(?:fi|else)\b|\Z")


def read(text: str, path: Path | None) -> Reading:
    scanner = _Scanner(text)
    scanner.scan(0, len(text))
    scanner.reading.end_block()
    return scanner.reading


def ignore_edit(text: str, offset: int, word: str) -> tuple[int, str]:
    return line_around(text, offset)[0], f"% osimlint: ignore-next-line {word}\n"


def _group_ends(text: str) -> dict[int, int]:
    ends = {}
    opened = []
    for brace in _BRACE.finditer(text):
        if brace[0] == "{":
            opened.append(brace.start())
        elif brace[0] == "}" and opened:
            ends[opened.pop()] = brace.end()
    return ends


class _Scanner:
    """Each method that reads something returns the offset at which scanning goes on."""

    def __init__(self, text: str) -> None:
        self.reading = Reading(text)
        self._text = text
        self._group_ends = _group_ends(text)
        document = _DOCUMENT.search(text)
        self._preamble_end = document.start() if document else 0
        self._table_depth = 0

    def scan(self, start: int, end: int, in_heading: bool = False) -> None:
        while token := _TOKEN.search(self._text, start, end):
            if in_heading or start >= self._preamble_end:
                self.reading.copy(start, token.start())
            start = self._token(token)
        self.reading.copy(start, end)

    def _token(self, token: re.Match[str]) -> int:
        reading, (start, end) = self.reading, token.span()
        match token.lastgroup:
            case "command":
                return self._command(token["command"], start, end)
            case "environment":
                return self._environment(token)
            case "comment":
                reading.comment(start, start + len(token[0].rstrip()))
            case "boundary":
                reading.end_block()
            case "newline" if self._table_depth:
                reading.end_block()
            case "newline":
                reading.put(" ", start, end)
            case "accent":
                accented = token[0].strip("{} ")
                reading.put(accented[-1] + names.ACCENTS[accented[1]], start, end)
            case "math":
                reading.context(token[0].strip("$"), start, end)
            case "verbatim":
                reading.context(token["verbatim"], start, end)
            case "typewriter":
                end = self._group_ends.get(start, end)
                reading.context(self._text[token.end() : end - 1], start, end)
            case "escaped":
                reading.put(_ESCAPES.get(token["escaped"], token["escaped"]), start, end)
            case _:
                reading.put(_SIGNS.get(token[0], ""), start, end)
        return end

    def _command(self, name: str, start: int, end: int) -> int:
        if name in names.DECLARATIONS or name in names.STYLES:
            return end
        if name in names.SYMBOLS:
            symbol = names.SYMBOLS[name]
            # The space or braces after a name only end the name.
            if symbol.isalpha() or symbol == "'":
                end += 2 if self._text.startswith("{}", end) else self._text.startswith(" ", end)
            self.reading.put(symbol, start, end)
            return end
        if name == "iffalse" and (skipped := _END_OF_FALSE.search(self._text, end)):
            return skipped.end()
        if name in names.DEFINITIONS and (defined := _DEFINED_NAME.match(self._text, end)):
            end = defined.end()
        if name in names.BREAKS:
            self.reading.end_block()
            return self._arguments(end, most=int(name == "bibitem"))[1]
        if name in names.LABELLED_STYLES:
            return self._arguments(end, most=1)[1]
        if name in names.HEADINGS or name in names.ASIDES:
            return self._own_block(name, end)
        arguments, end = self._arguments(end)
        if name in names.SILENT or name in names.DEFINITIONS or start < self._preamble_end:
            return end
        return self._other_command(name, arguments, start, end)

    def _own_block(self, name: str, start: int) -> int:
        if name in names.HEADINGS:
            self.reading.end_block()
        arguments, end = self._arguments(start, most=1)
        for argument in arguments:
            with self.reading.aside():
                self.scan(*argument, in_heading=True)
        return end

    def _other_command(self, name: str, arguments: list[Span], start: int, end: int) -> int:
        """A reference, code, or the author's own command, whose last argument may be prose."""
        if _REFERENCE.search(name):
            # Set apart, so that it does not hide the word that it touches.
            if self._text[start - 1 : start].isalpha():
                self.reading.put(" ", start, start)
        elif (
            arguments
            and name not in names.CODE
            and _SEVERAL_WORDS.match(self._text, *arguments[-1])
        ):
            return arguments[-1][0]
        shown = self._text[slice(*arguments[-1])] if arguments else ""
        self.reading.context(shown or name, start, end)
        return end

    def _environment(self, token: re.Match[str]) -> int:
        name = token["environment"].rstrip("*")
        opens = token[0].startswith(r"\begin")
        if name == "document" and not opens:
            return len(self._text)
        if name not in names.MATH_ENVIRONMENTS:
            self.reading.end_block()
        if "tabular" in name or name == "longtable":
            self._table_depth = max(0, self._table_depth + (1 if opens else -1))
        if not opens:
            return token.end()
        if name not in names.MATH_ENVIRONMENTS and name not in names.CODE_ENVIRONMENTS:
            return self._arguments(token.end(), on_same_line=True)[1]
        closer = rf"\end{{{token['environment']}}}"
        close = self._text.find(closer, token.end())
        end = close + len(closer) if close >= 0 else len(self._text)
        if name in names.MATH_ENVIRONMENTS:
            self.reading.context(name, token.start(), end)
        return end

    def _arguments(
        self, offset: int, most: int = 9, on_same_line: bool = False
    ) -> tuple[list[Span], int]:
        """The insides of the groups that follow a command, and where they and its options end."""
        arguments: list[Span] = []
        while True:
            start = offset
            gap = _BEFORE_ARGUMENT.match(self._text, offset)
            if gap and not arguments and not on_same_line:
                start = gap.end()
            if (not arguments or most > 1) and (option := _OPTION.match(self._text, start)):
                offset = option.end()
            elif start in self._group_ends and len(arguments) < most:
                offset = self._group_ends[start]
                arguments.append((start + 1, offset - 1))
            else:
                return arguments, offset
