"""Typst: its markup, and the content and strings that its code passes to functions."""

import re
from collections.abc import Iterator
from pathlib import Path

from osimlint.prose.lines import line_around
from osimlint.prose.readers import names
from osimlint.prose.readers.typst_tree import Node, parse
from osimlint.prose.reading import Reading

# Their body is part of the sentence.
_STYLES = names(
    """emph strong text underline overline strike highlight smallcaps upper lower box link quote"""
)
# Their arguments are blocks of their own.
_BLOCKS = names(
    """align block columns enum figure grid heading list pad page par place rect stack table terms
    title cell header footer item caption image pagebreak parbreak colbreak v line outline"""
)
# They print nothing that belongs to a sentence.
_SILENT = names("super label metadata hide index bibliography")
_SPACES = names("h linebreak")
_CODE = names("raw sub equation cite ref eval regex")
# A string is prose only if it is passed to one of these functions, or under one of these names.
_WITH_STRINGS = (_STYLES - {"link"}) | names("heading footnote par list enum table cell header")
_PROSE_NAMES = names("title subtitle caption alt abstract description summary")
_STATEMENTS = ("`let`", "`set`", "`show`", "`import`", "`include`")
_ITEMS = ("heading", "list item", "enum item", "term list item")
_SHORTHANDS = {"~": " ", "--": "–", "---": "—", "-?": "\u00ad"}
_ESCAPE = re.compile(r"\\(?:u\{(?P<code>[0-9a-fA-F]{1,5})\}|(?P<sign>.))")
_OPENERS = {"$": "formula", "(": "parenthesis", "{": "brace", "`": "raw text", '"': "string"}
_REST_OF_WORD = re.compile(r"[\w'’]*(?<!_)")


def read(text: str, path: Path | None) -> Reading:
    reading = Reading(text)
    tree = parse(text)
    _Walker(reading).markup(tree)
    reading.end_block()
    for leaf in _leaves(tree):
        source = text[leaf.start : leaf.end]
        if leaf.kind.endswith("comment"):
            reading.comment(leaf.start, leaf.end)
            if leaf.kind == "block comment" and source.count("/*") > source.count("*/"):
                reading.unclosed("the comment", leaf.start)
        elif leaf.kind.startswith("unclosed") and source[:1] in _OPENERS:
            reading.unclosed(f"the {_OPENERS[source[0]]}", leaf.start)
    return reading


def ignore_edit(text: str, offset: int, word: str) -> tuple[int, str] | None:
    """Right after the word, where a comment adds no space. A string can hold none."""
    leaf = next((leaf for leaf in _leaves(parse(text)) if leaf.end > offset), None)
    end = _REST_OF_WORD.match(text, offset)
    if not leaf or not end:
        return None
    place = leaf.end if leaf.kind == "string" else end.end()
    if place > line_around(text, offset)[1]:
        return None
    return place, f"/* osimlint: ignore {word} */"


def _leaves(tree: Node) -> Iterator[Node]:
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        waiting += reversed(node.children)
        if not node.children:
            yield node


class _Walker:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading

    def markup(self, parent: Node) -> None:
        reading = self._reading
        nodes = iter(parent.children)
        for node in nodes:
            kind, start, end, _ = node
            if kind in ("text", "smart quote", "space"):
                reading.copy(start, end)
            elif kind == "hash" and (expression := next(nodes, None)):
                self._expression(expression, start)
            elif kind in _ITEMS:
                reading.end_block()
                self.markup(node)
                reading.end_block()
            elif kind in ("markup", "strong content", "emphasized content"):
                self.markup(node)
            elif kind in ("paragraph break", "colon"):
                reading.end_block()
            elif kind == "line break":
                reading.put(" ", start, end)
            elif kind == "shorthand":
                reading.put(_SHORTHANDS.get(self._source(node), self._source(node)), start, end)
            elif kind == "escape sequence":
                self._unescaped(start, end, {})
            elif kind == "raw block" and self._source(node).startswith("```"):
                reading.end_block()
            elif kind in ("raw block", "equation", "link", "reference"):
                self._context(node, start)

    def _source(self, node: Node) -> str:
        return self._reading.source[node.start : node.end]

    def _context(self, node: Node, start: int) -> None:
        # Set apart, so that a citation does not hide the word that it touches.
        is_citation = self._reading.source.startswith(("@", "#cite"), start)
        if is_citation and self._reading.source[start - 1 : start].isalpha():
            self._reading.put(" ", start, start)
        self._reading.context(self._source(node).strip("$"), start, node.end)
        self._search(node)

    def _expression(self, node: Node, start: int) -> None:
        """Code in the middle of markup."""
        if node.kind == "content block":
            self.markup(node)
        elif node.kind == "function call":
            self._call(node, start)
        elif node.kind.startswith(_STATEMENTS):
            self._search(node)
        else:
            self._context(node, start)

    def _call(self, call: Node, start: int) -> None:
        reading, name = self._reading, self._name(call)
        arguments = call.children[-1].children
        bodies = [each for each in arguments if self._is_prose(each, name)]
        if name in _BLOCKS:
            reading.end_block()
            self._search(call)
        elif name in _SILENT or name == "footnote":
            self._search(call)
        elif name in _SPACES:
            reading.put(" ", start, call.end)
        elif name in _CODE or len(bodies) != 1:
            self._context(call, start)
        else:
            # A project's own function may set its body as code or as a quotation.
            if name == "quote" or name not in _STYLES:
                reading.quote(start, call.end)
            for argument in arguments:
                if argument is bodies[0]:
                    self._body(argument)
                else:
                    self._search(argument)

    def _name(self, call: Node) -> str:
        """Without its module, as in `table.cell`."""
        callee = call.children[0]
        return self._source(callee.children[-1] if callee.kind == "field access" else callee)

    def _is_prose(self, argument: Node, function: str) -> bool:
        return argument.kind == "content block" or (
            argument.kind == "string" and function in _WITH_STRINGS
        )

    def _search(self, node: Node, holds_prose: bool = False) -> None:
        """Read the prose in some code, each piece as a block of its own."""
        if node.kind == "content block" or (holds_prose and node.kind == "string"):
            with self._reading.aside():
                self._body(node)
        elif node.kind == "named pair":
            for child in node.children[1:]:
                self._search(child, self._source(node.children[0]) in _PROSE_NAMES)
        elif node.kind == "function call":
            name = self._name(node)
            if name == "quote":
                self._reading.quote(node.start, node.end)
            self._search(node.children[0])
            for argument in () if name in _CODE else node.children[-1].children:
                self._search(argument, name in _WITH_STRINGS)
        else:
            for child in node.children:
                self._search(child)

    def _body(self, node: Node) -> None:
        if node.kind == "string":
            self._unescaped(node.start + 1, node.end - 1, dict.fromkeys("nrt", " "))
        else:
            self.markup(node)

    def _unescaped(self, start: int, end: int, meanings: dict[str, str]) -> None:
        for found in self._reading.copy_around(_ESCAPE, start, end):
            sign = found["sign"] or chr(int(found["code"], 16)).encode(errors="replace").decode()
            self._reading.put(meanings.get(found["sign"], sign), *found.span())
