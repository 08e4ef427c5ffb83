"""LaTeX.

This is a scanner rather than pylatexenc, whose time grows with the square of a text's length.
"""

import re
from functools import cache
from pathlib import Path

from osimlint.prose.excerpt import Span
from osimlint.prose.lines import line_around
from osimlint.prose.readers import latex_names as names
from osimlint.prose.readers.latex_definitions import (
    DEFINERS,
    Edge,
    Meanings,
    definition_at,
    definitions_in,
)
from osimlint.prose.readers.latex_environments import Environments
from osimlint.prose.readers.latex_names import Kind
from osimlint.prose.readers.latex_project import outside_definitions
from osimlint.prose.readers.latex_syntax import Syntax
from osimlint.prose.reading import Reading

__all__ = ["ignore_edit", "outside_definitions", "read"]

_ACCENT = r"""\\(?:[`'^~=."]|[urHvck](?![a-zA-Z]) ?)(?:\{\\?[a-zA-Z]\}|\\i\b ?|[a-zA-Z])"""
# Math that is never closed is not looked for beyond its paragraph.
_IN_MATH = r"%[^\n]*+|\n(?![ \t]*+\n)"
_IN_DOLLARS = rf"(?:[^$\\%\n]|\\.|{_IN_MATH})"
_TOKENS = (
    rf"(?P<accent>\{{{_ACCENT}\}}|{_ACCENT})"
    r"|(?P<comment>%[^\n]*(?:\n[ \t]*+(?!\n))?)"
    r"|(?P<boundary>\n[ \t]*\n|&)"
    rf"|(?P<math>\$\$(?:{_IN_DOLLARS}|\$(?!\$))*+\$\$|\${_IN_DOLLARS}++\$"
    rf"|\\\((?:[^\\%\n]|\\[^()]|{_IN_MATH})*+\\\)|\\\[(?:[^\\%\n]|\\[^\[\]]|{_IN_MATH})*+\\\])"
    r"|\\(?P<side>begin|end) ?\{(?P<environment>[^{}]*)\}"
    r"|\\(?P<command>[a-zA-Z@]+)\*?"
    r"|(?P<newline>\\\\\*?(?:\[[^\]\n]{0,20}\])?)"
    r"|\\(?P<escaped>.)"
    r"|(?P<typewriter>\{\\(?:tt|ttfamily)\b)"
    r"|(?P<quote>``?)"
    r"|(?P<sign>[{}~]|\$\$|''|---?)"
)
_SIGNS = {"~": " ", "``": '"', "''": '"', "`": "'", "--": "–", "---": "—"}
_ESCAPES = {**dict.fromkeys(" \n,;:", " "), **dict.fromkeys("-/@!", "")}
_QUOTE_ENDS = {
    "``": re.compile(r"''|(?<!\\)\"|\n[ \t]*\n|\Z"),
    "`": re.compile(r"(?<!\\)'(?!\w)|\n[ \t]*\n|\Z"),
}
_DELIMITED = re.compile(r"([^a-zA-Z\s{}])(.{0,500}?)\1")
_WITH_LANGUAGE = ("mint", "mintinline")
_WORDS = r"[a-zA-Z],?\s+[a-zA-Z]+,?\s+[a-zA-Z]"
_DESCRIPTION = re.compile(r"\b(?:alt|caption) *= *(?:\{((?:[^{}]|\{[^{}]*+\})*+)\}|([^,{}]++))")
# Words after a key, as in `title=Some such thing`, are a setting.
_SEVERAL_WORDS = re.compile(rf"[^=]{{0,200}}?{_WORDS}|(?![\w\s,/.*-]*+=)(?s:.){{0,400}}?{_WORDS}")
_SENTENCE = re.compile(r"\s*+[A-Z][a-z]*+,?\s(?:[a-zA-Z]++,?\s++){4}")
_REFERENCE = re.compile(r"(?i:cite)|ref$")
_DOCUMENT = re.compile(r"\\begin ?\{document\}")
_INTERTEXT = re.compile(r"\\(?:short)?intertext\b")


def read(text: str, path: Path | None) -> Reading:
    syntax = Syntax(text)
    meanings = Meanings([*outside_definitions(text, path), *definitions_in(syntax)])
    scanner = _Scanner(syntax, meanings, has_preamble=bool(_DOCUMENT.search(text)))
    reading = scanner.read()
    # The text only showed `\begin{document}`, as an example or in a comment.
    return _Scanner(syntax, meanings, has_preamble=False).read() if scanner.in_preamble else reading


def ignore_edit(text: str, offset: int, word: str) -> tuple[int, str]:
    return line_around(text, offset)[0], f"% osimlint: ignore-next-line {word}\n"


@cache
def _token_pattern(short_verbs: str) -> re.Pattern[str]:
    bars = re.escape(short_verbs)
    short = rf"(?P<bar>[{bars}])(?P<verbatim>[^\n]{{1,500}}?)(?P=bar)|" if bars else ""
    return re.compile(rf"(?=[{bars}\\%$\n{{}}&~`'-])(?:{short}{_TOKENS})", re.DOTALL)


class _Scanner:
    """Each method that reads something returns the offset at which scanning goes on."""

    def __init__(self, syntax: Syntax, meanings: Meanings, has_preamble: bool) -> None:
        self.in_preamble = has_preamble
        self._reading = Reading(syntax.text)
        self._text = syntax.text
        self._syntax = syntax
        self._meanings = meanings
        self._environments = Environments(syntax, meanings)
        self._tokens = _token_pattern("".join(sorted(set(meanings.short_verbs))))
        self._is_prose = not has_preamble
        self._last_document_end = self._text.rfind(r"\end{document}")
        self._table_depth = 0
        # In an unknown environment, a document is only an example.
        self._unknown_until = 0
        self._quote_ends = dict.fromkeys(_QUOTE_ENDS, 0)

    def read(self) -> Reading:
        self._scan(0, len(self._text))
        self._reading.end_block()
        return self._reading

    def _scan(self, start: int, end: int) -> None:
        while token := self._tokens.search(self._text, start, end):
            if self._is_prose:
                self._reading.copy(start, token.start())
            start = self._token(token)
        if self._is_prose:
            self._reading.copy(start, end)

    def _aside(self, span: Span, is_prose: bool = True) -> None:
        was_prose, self._is_prose = self._is_prose, is_prose
        with self._reading.aside():
            self._scan(*span)
        self._is_prose = was_prose

    def _token(self, token: re.Match[str]) -> int:
        reading, (start, end) = self._reading, token.span()
        match token.lastgroup:
            case "command":
                return self._command(token["command"], start, end)
            case "environment":
                edge = Edge(token["environment"].rstrip("*"), token["side"] == "begin")
                return self._environment(edge, start, end)
            case "comment":
                reading.comment(start, start + len(token[0].rstrip()))
            case "boundary":
                reading.end_block()
            case _ if not self._is_prose:
                pass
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
                end = self._syntax.group_ends.get(start, end)
                reading.context(self._text[token.end() : end - 1], start, end)
            case "escaped":
                reading.put(_ESCAPES.get(token["escaped"], token["escaped"]), start, end)
            case "quote":
                self._open_quote(token[0], start, end)
            case _:
                reading.put(_SIGNS.get(token[0], ""), start, end)
        return end

    def _open_quote(self, mark: str, start: int, end: int) -> None:
        self._reading.put(_SIGNS[mark], start, end)
        if start >= self._quote_ends[mark] and (found := _QUOTE_ENDS[mark].search(self._text, end)):
            self._quote_ends[mark] = found.end()
            self._reading.quote(start, found.end())

    def _command(self, name: str, start: int, end: int) -> int:
        if name in DEFINERS:
            return self._definition(name, end)
        if name == "iffalse":
            return self._syntax.branch_ends.get(start, end)
        if name in names.HEADINGS or name in names.ASIDES or name in names.WITH_ASIDES:
            return self._own_block(name, end)
        if edge := self._meanings.edges.get(name):
            return self._environment(edge, start, end, by_command=True)
        if not self._is_prose:
            shown = self._delimited(name, end)
            return shown.end() if shown else self._syntax.arguments(end)[1]
        if name in names.DECLARATIONS or name in names.STYLES:
            return end
        if name in names.SYMBOLS:
            symbol = names.SYMBOLS[name]
            # The space or braces after a name only end the name.
            if symbol.isalpha() or symbol == "'":
                end += 2 if self._text.startswith("{}", end) else self._text.startswith(" ", end)
            self._reading.put(symbol, start, end)
            return end
        if name in names.BREAKS:
            self._reading.end_block()
            if name == "item" and (label := self._syntax.option(end)):
                self._aside(label)
            return self._syntax.arguments(end, most=int(name == "bibitem"), gaps=name != "par")[1]
        if name in names.LABELLED_STYLES:
            return self._after_labels(end, names.LABELLED_STYLES[name])
        if name in names.SILENT:
            self._described_option(end)
            return self._syntax.arguments(end)[1]
        return self._other_command(name, start, end)

    def _after_labels(self, offset: int, count: int) -> int:
        return self._syntax.arguments(offset, most=count, gaps=count)[1]

    def _definition(self, definer: str, offset: int) -> int:
        """A macro may be a way to keep a paragraph elsewhere."""
        _, bodies, end = definition_at(self._syntax, definer, offset)
        if len(bodies) == 1 and _SENTENCE.match(self._text, *bodies[0]):
            self._aside(bodies[0])
        return end

    def _own_block(self, name: str, start: int) -> int:
        if name in names.HEADINGS:
            self._reading.end_block()
        self._prose_option(start)
        arguments, end = self._syntax.arguments(start, most=1)
        for argument in arguments:
            self._aside(argument, is_prose=name not in names.WITH_ASIDES)
        return end

    def _prose_option(self, offset: int) -> None:
        """Such as a short caption, or the name of a theorem."""
        option = self._syntax.option(offset)
        if option and self._has_words(option) and "=" not in self._text[slice(*option)]:
            self._aside(option)

    def _described_option(self, offset: int) -> None:
        """The `alt` of an image, or the `caption` of a listing."""
        if option := self._syntax.option(offset):
            for found in _DESCRIPTION.finditer(self._text, *option):
                self._aside(found.span(found.lastindex or 0))

    def _has_words(self, span: Span) -> bool:
        return bool(_SEVERAL_WORDS.match(self._text, *span))

    def _other_command(self, name: str, start: int, end: int) -> int:
        """A quotation, a reference, code, or a command whose arguments may be prose."""
        kind = self._meanings.commands.get(name)
        if name in names.QUOTATIONS or kind in (Kind.QUOTATION, Kind.PROSE):
            inside = self._after_labels(end, names.QUOTATIONS.get(name, 0))
            if kind is not Kind.PROSE:
                self._reading.quote(start, self._syntax.arguments(inside)[1])
            return inside
        if delimited := self._delimited(name, end):
            self._reading.context(delimited[2], start, delimited.end())
            return delimited.end()
        if name in _WITH_LANGUAGE:
            kind, end = Kind.VERBATIM, self._after_labels(end, 1)
        name_end = end
        arguments, end = self._syntax.arguments(end, most=1 if kind is Kind.VERBATIM else 9)
        if _REFERENCE.search(name):
            # Set apart, so that it does not hide the word that it touches.
            if self._text[start - 1 : start].isalpha():
                self._reading.put(" ", start, start)
        elif not kind:
            # That they are prose is a guess, so no fix in them is sure.
            self._reading.quote(name_end, end)
            self._prose_option(name_end)
            code = self._meanings.code_arguments.get(name, ())
            for index, argument in enumerate(arguments, -len(arguments)):
                if index not in code and self._has_words(argument):
                    if index == -1:
                        return argument[0]
                    self._aside(argument)
        shown = self._text[slice(*arguments[-1])] if arguments else ""
        self._reading.context(shown or name, start, end)
        return end

    def _delimited(self, name: str, offset: int) -> re.Match[str] | None:
        """A command's verbatim text, if that stands between two signs instead of braces."""
        if name not in _WITH_LANGUAGE and self._meanings.commands.get(name) is not Kind.VERBATIM:
            return None
        if name != "verb":
            offset = self._after_labels(offset, int(name in _WITH_LANGUAGE))
        return _DELIMITED.match(self._text, offset)

    def _environment(self, edge: Edge, start: int, end: int, by_command: bool = False) -> int:
        name, opens = edge
        kind = self._meanings.environment(name)
        if kind is not Kind.MATH:
            self._reading.end_block()
        if name == "document":
            if start < self._unknown_until:
                return end
            self.in_preamble, self._is_prose = False, True
            # An earlier end may be conditional.
            return len(self._text) if start == self._last_document_end else end
        if name == "abstract" and self.in_preamble:
            self._is_prose = opens
        if "tabular" in name or name == "longtable":
            self._table_depth = max(0, self._table_depth + (1 if opens else -1))
        if not opens:
            return end
        if kind is Kind.MATH:
            return self._math(name, start, end)
        if name == "lstlisting":
            self._described_option(end)
        if kind is Kind.CODE or (kind is Kind.VERBATIM and by_command):
            return self._environments.code_end(start, end)
        if kind is Kind.VERBATIM:
            if not (closed := self._environments.verbatim_end(name, end)):
                self._reading.unclosed(f"the {name[:40]} environment", start)
            return closed or len(self._text)
        # An unknown environment may be a listing whose definition was not found.
        if kind is not Kind.PROSE:
            closed = self._environments.end(start)
            self._unknown_until = max(self._unknown_until, closed or 0)
            self._reading.quote(start, closed or len(self._text))
        return self._environment_arguments(name, end)

    def _environment_arguments(self, name: str, offset: int) -> int:
        arguments, end = self._syntax.arguments(offset, gaps=0)
        if self._is_prose and "tabular" not in name and name != "longtable":
            self._prose_option(offset)
            for argument in arguments:
                if name in names.TITLED_ENVIRONMENTS or self._has_words(argument):
                    self._aside(argument)
        return end

    def _math(self, name: str, start: int, inside: int) -> int:
        end = self._environments.math_end(start, inside)
        self._reading.context(name, start, end)
        while intertext := _INTERTEXT.search(self._text, inside, end):
            inside = self._own_block("intertext", intertext.end())
        return max(inside, end)
