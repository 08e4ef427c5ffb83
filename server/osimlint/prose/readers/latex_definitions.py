"""What a LaTeX project's own commands and environments do to prose."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from osimlint.prose.excerpt import Span
from osimlint.prose.readers import latex_names, names
from osimlint.prose.readers.latex_names import Kind
from osimlint.prose.readers.latex_syntax import Syntax

_COMMANDS = "newcommand renewcommand providecommand DeclareRobustCommand DeclareMathOperator"
_DOCUMENT_COMMANDS = "NewDocumentCommand RenewDocumentCommand DeclareDocumentCommand"
_DOCUMENT_ENVIRONMENTS = "NewDocumentEnvironment RenewDocumentEnvironment"
_VERBATIM_ENVIRONMENTS = {
    "excludecomment": 0,
    **dict.fromkeys(names("newminted newtcblisting"), 1),
    **dict.fromkeys(names("lstnewenvironment NewTCBListing DeclareTCBListing"), 2),
    **dict.fromkeys(names("DefineVerbatimEnvironment CustomVerbatimEnvironment"), 2),
}
_VERBATIM_COMMANDS = {"newmint": 1, "newmintinline": 1, "DeclareUrlCommand": 1}
_VERBATIM_COMMANDS["CustomVerbatimCommand"] = 2
_SHORT_VERBS = names("MakeShortVerb DefineShortVerb lstMakeShortInline")
# The commands that define something, and how many groups follow the name that they define.
DEFINERS = {
    **dict.fromkeys([*_SHORT_VERBS, "let", "newif"], 0),
    **dict.fromkeys(names(f"def gdef edef xdef newtheorem newtcolorbox {_COMMANDS}"), 1),
    **dict.fromkeys(names(f"newenvironment renewenvironment {_DOCUMENT_COMMANDS}"), 2),
    **dict.fromkeys(names(_DOCUMENT_ENVIRONMENTS), 3),
    **_VERBATIM_ENVIRONMENTS,
    **_VERBATIM_COMMANDS,
}
_COMMAND = r"\\(?:[a-zA-Z@]++|.)"
_DEFINER = re.compile(rf"%.*|\\(?:({'|'.join(DEFINERS)})(?![a-zA-Z@])\*?|.)")
_NAME = re.compile(
    rf"\s*+(?:\[(?P<option>[^\]]{{0,300}}+)\])?\s*+"
    rf"(?:\{{\s*+(?P<name>{_COMMAND}|[^{{}}\\]{{1,60}}+)\s*+\}}|(?P<bare>{_COMMAND}|[^\w\s{{]))"
)
_PARAMETERS = re.compile(r"[^{\n]{0,40}+")
_ALIAS = re.compile(rf"\s*+=?\s*+({_COMMAND}|.)")
_EDGE = re.compile(r"\\(begin|end) ?\{([^{}]*+)\}|\\(?:(\[)|(\])|(end)?([a-zA-Z@]++)|.)")
_STYLED = re.compile(r"(?:[\s{}]|\\/|#1|\\(?:text)?color\{\w*\}|\\index\{#1\})++")
# Definitions begin these by their bare names, as in `\verbatim`, and end them as in `\endverbatim`.
_BARE_ENVIRONMENTS = names(
    "verbatim Verbatim comment alltt quote quotation verse equation eqnarray align gather"
)
_LISTING = re.compile(r"(?i)(?:code|listing|verbatim)\Z")
_LONGEST_BODY = 2000


class Definition(NamedTuple):
    definer: str
    name: str
    """A command's name keeps its backslash."""
    bodies: tuple[str, ...]


class Edge(NamedTuple):
    environment: str
    opens: bool


def definition_at(syntax: Syntax, definer: str, offset: int) -> tuple[Definition, list[Span], int]:
    """The definition whose name starts here, the spans of its bodies, and its end."""
    text = syntax.text
    if not (found := _NAME.match(text, offset)):
        return Definition(definer, "", ()), [], offset
    name, end = found["name"] or found["bare"], found.end()
    if definer == "let" and (alias := _ALIAS.match(text, end)):
        return Definition(definer, name, (alias[1],)), [], alias.end()
    if definer.endswith("def") and (parameters := _PARAMETERS.match(text, end)):
        end = parameters.end()
    if definer.startswith("newmint"):
        suffix = {"newminted": "code", "newmintinline": "inline"}.get(definer, "")
        name = found["option"] or name + suffix
    spans: list[Span] = []
    if count := DEFINERS[definer]:
        spans, end = syntax.arguments(end, most=count, gaps=count)
    bodies = tuple(text[start : min(stop, start + _LONGEST_BODY)] for start, stop in spans)
    return Definition(definer, name, bodies), spans, end


def definitions_in(syntax: Syntax) -> Iterator[Definition]:
    offset = 0
    while found := _DEFINER.search(syntax.text, offset):
        offset = found.end()
        if found[1]:
            definition, _, offset = definition_at(syntax, found[1], offset)
            yield definition


class Meanings:
    """The standard names, and the project's own as far as their definitions tell."""

    def __init__(self, definitions: Iterable[Definition]) -> None:
        self.environments = dict(latex_names.ENVIRONMENTS)
        self.commands = {
            **dict.fromkeys(latex_names.CODE, Kind.CODE),
            **dict.fromkeys(latex_names.VERBATIM, Kind.VERBATIM),
        }
        self.edges: dict[str, Edge] = {}
        """The commands that begin or end an environment."""
        self.code_arguments: dict[str, set[int]] = {}
        """Of commands that take several, as indexes from the end."""
        self.short_verbs = ""
        """The signs that verbatim text stands between."""
        for definition in definitions:
            self._learn(*definition)

    def environment(self, name: str) -> Kind | None:
        """One that a class defines out of sight may still have a telling name."""
        return self.environments.get(name) or (Kind.CODE if _LISTING.search(name) else None)

    def _learn(self, definer: str, name: str, bodies: tuple[str, ...]) -> None:
        bare = name.removeprefix("\\")
        if definer in _VERBATIM_ENVIRONMENTS:
            self.environments[bare] = Kind.VERBATIM
        elif definer in _VERBATIM_COMMANDS:
            self.commands[bare] = Kind.VERBATIM
        elif definer in _SHORT_VERBS:
            self.short_verbs += bare[:1]
        elif definer in ("newtheorem", "newtcolorbox"):
            self.environments[bare] = Kind.PROSE
        elif definer.lower().endswith("environment") and len(bodies) > 1:
            self._learn_environment(bare, bodies[-2])
        elif name != bare and bodies:
            self._learn_command(bare, bodies[-1])

    def _learn_environment(self, name: str, opening: str) -> None:
        kinds = [self.environments.get(edge.environment) for edge in self._open_edges(opening)]
        if re.search(r"\\(?:VerbatimEnvironment|@verbatim|verbatim@start)\b", opening):
            kinds.append(Kind.VERBATIM)
        if re.search(r"\\(?:tt|ttfamily)\b(?![^{}]*\})", opening):
            kinds.append(Kind.CODE)
        if all(kinds) or set(kinds) - {None, Kind.PROSE}:
            least_prose = max((kind.value for kind in kinds if kind), default=Kind.PROSE.value)
            self.environments[name] = Kind(least_prose)

    def _learn_command(self, name: str, body: str) -> None:
        if edges := self._open_edges(body):
            telling = [e for e in edges if self.environments.get(e.environment) != Kind.PROSE]
            self.edges[name] = (telling or edges)[0 if edges[0].opens else -1]
        elif "#2" in body:
            last = int(max(re.findall("#([1-9])", body)))
            self.code_arguments[name] = {
                int(number) - last - 1
                for command, number in re.findall(r"\\([a-zA-Z@]++)\{#([1-9])\}", body)
                if self.commands.get(command) in (Kind.CODE, Kind.VERBATIM)
            }
        elif kind := self._argument_kind(body):
            self.commands[name] = kind

    def _argument_kind(self, body: str) -> Kind | None:
        used = re.findall(r"\\([a-zA-Z@]+)", body)
        kinds = {self.commands.get(name) for name in used}
        if "#" not in body:
            # Its argument is taken by the last command in it.
            last = re.search(r"\\([a-zA-Z@]++)\*?(?:\[[^\]]*+\])?\s*+\Z", body)
            return self.commands.get(last[1]) if last else None
        if kinds & {Kind.CODE, Kind.VERBATIM} or {"tt", "ttfamily", "mintinline"} & set(used):
            return Kind.CODE
        edges = (self.environments.get(name) for name in re.findall(r"\\begin\{(\w+)", body))
        kinds.update(edges)
        if Kind.MATH in kinds or re.fullmatch(r"\s*(?:\$[^$]*\$|\\\[.*\\\])\s*", body):
            return Kind.CODE
        if Kind.QUOTATION in kinds or "``" in body or latex_names.QUOTATIONS.keys() & used:
            return Kind.QUOTATION
        styles = latex_names.STYLES | latex_names.DECLARATIONS
        rest = re.sub(r"\\([a-zA-Z]+)", lambda name: "" if name[1] in styles else name[0], body)
        return Kind.PROSE if _STYLED.fullmatch(rest) else None

    def _open_edges(self, body: str) -> list[Edge]:
        """The environments that a body begins and does not end, or ends and did not begin."""
        edges: list[Edge] = []
        for side, environment, opener, closer, ends, command in _EDGE.findall(body):
            if side:
                edge = Edge(environment.rstrip("*"), side == "begin")
            elif opener or closer:
                edge = Edge("displaymath", bool(opener))
            elif command in self.edges and not ends:
                edge = self.edges[command]
            elif command in _BARE_ENVIRONMENTS:
                edge = Edge(command, not ends)
            else:
                continue
            if edges and edges[-1] == (edge.environment, True) and not edge.opens:
                edges.pop()
            else:
                edges.append(edge)
        return edges
