"""MDX: Markdown with JavaScript and JSX in it, and without indented code."""

import re
from pathlib import Path

from osimlint.prose.descriptions import read_attributes
from osimlint.prose.excerpt import Edit, Excerpt, Span
from osimlint.prose.readers import markdown
from osimlint.prose.readers.formulas import formula_end
from osimlint.prose.readers.html import CODE_ELEMENTS, is_small_print
from osimlint.prose.readers.markdown_inline import CODE_SPAN
from osimlint.prose.reading import Reading, marked

_MARGIN = r"^[ \t>]*+"
_START = re.compile(
    rf"(?P<fence>(?P<margin>{_MARGIN}(?:(?:[-*+]|\d++[.)]) ++)?)(?P<run>`{{3,}}+(?!.*`)|~{{3,}}+))"
    r"|(?P<module>(?<![^\n]\n)^(?:import|export) )"
    r"|(?P<indent>^[ \t]++)"
    rf"|(?P<kept>{CODE_SPAN}|\\.|<br ?/>|\{{#[\w-]++\}})"
    r"|(?P<dollar>\$++)|(?P<brace>\{)|(?P<tag><)",
    re.MULTILINE,
)
_BLANK_LINE = r"(?P<blank>\n[ \t]*+(?=\n))"
# After a letter, a quote is likelier an apostrophe in JSX text than the start of a string.
_IN_EXPRESSION = re.compile(
    rf"""[{{}}]|(?<!\w)(?:"[^"\n]*+"|'[^'\n]*+')|/\*(?s:.*?)(?:\*/|\Z)|{_BLANK_LINE}"""
)
_IN_MODULE = re.compile(rf"\{{|{_BLANK_LINE}|\Z")
_TAG_NAME = re.compile(r"<(?:/?>|/?(?P<name>[A-Za-z][\w.:-]*+)(?=[\s/>]))")
_IN_TAG = re.compile(r"""=\s*+(?:"[^"]*+"|'[^']*+')|[{<>`]""")
_SPACES = re.compile(r"[ \t]*+")
_PARAGRAPH_END = re.compile(rf"{_BLANK_LINE}|\Z")
_COMMENT = re.compile(r"\{\s*+/\*((?:[^*]|\*(?!/))*+)\*/\s*+\}")
_NOT_PROSE = CODE_ELEMENTS | {"pre", "script", "style", "svg", "Code", "CodeBlock"}
# Each costs a search to the end of the text. MDX itself refuses the first.
_MOST_UNCLOSED = 20


def read(text: str, path: Path | None) -> Reading:
    scanner = _Scanner(text)
    plain = Excerpt.edited(text, scanner.edits())
    if len(scanner.unclosed) > _MOST_UNCLOSED:
        reading = Reading(text)
        reading.unclosed("the brace", scanner.unclosed[0])
        return reading
    reading = markdown.read_blocks(plain.text).within(text, plain)
    for tag in scanner.tags:
        read_attributes(reading, *tag)
    markdown.restrict_fixes(reading)
    return reading


def ignore_edit(text: str, offset: int, word: str) -> tuple[int, str] | None:
    place = markdown.place_outside_links(text, offset)
    return None if place is None else (place, f"{{/* osimlint: ignore {word} */}}")


class _Scanner:
    """Finds the edits that leave plain Markdown. Each step returns where the scan goes on."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._edits: list[Edit] = []
        self.unclosed: list[int] = []
        self.tags: dict[Span, None] = {}

    def edits(self) -> list[Edit]:
        text, position, line_start = self._text, 0, 0
        while (found := _START.search(text, position)) and len(self.unclosed) <= _MOST_UNCLOSED:
            start, position = found.span()
            opens_line = start == line_start or text[start - 1] == "\n"
            match found.lastgroup:
                case "fence":
                    position = self._fence(found)
                case "module":
                    position = self._replace(start, self._module_end(position), "")
                case "indent":
                    line_start = self._replace(start, position, "")
                case "dollar":
                    position = formula_end(text, start, len(text)) or position
                case "brace":
                    position = self._expression(start, opens_line)
                case "tag":
                    position = (opens_line and self._line_of_tags(start)) or self._tag(start)
                case "kept" if found[0].startswith("{"):
                    self._replace(start, position, "")
        return self._edits

    def _replace(self, start: int, end: int, text: str) -> int:
        self._edits.append((start, end, text))
        return end

    def _fence(self, opening: re.Match[str]) -> int:
        self._replace(*opening.span("margin"), "")
        run = opening["run"]
        fence = re.compile(rf"({_MARGIN}){run}{run[0]}*+[ \t]*+(.*+)", re.MULTILINE)
        following = fence.search(self._text, opening.end())
        if following and not following[2]:
            self._replace(*following.span(1), "")
            return following.end()
        # The Markdown reader takes up the prose again at the same place.
        limit = following.start() if following else len(self._text)
        paragraph_end = _PARAGRAPH_END.search(self._text, opening.end(), limit)
        return paragraph_end.start() if paragraph_end else limit

    def _module_end(self, position: int) -> int:
        while (found := _IN_MODULE.search(self._text, position)) and found[0] == "{":
            position = self._expression_end(found.start(), spans_paragraphs=True) or found.end()
        return found.start() if found else position

    def _expression(self, start: int, opens_line: bool) -> int:
        if not (end := self._expression_end(start, opens_line)):
            return start + 1
        source = self._text[start:end]
        if comment := _COMMENT.fullmatch(source):
            # After a letter that vanishes, the comment cannot make its line an HTML block.
            remark = " ".join(comment[1].replace("-->", "").split())
            return self._replace(start, end, f"\u200b<!-- {remark} -->")
        return self._replace(start, end, marked(source) if source[1:-1].strip("'\" ") else " ")

    def _expression_end(self, start: int, spans_paragraphs: bool) -> int | None:
        if len(self.unclosed) > _MOST_UNCLOSED:
            return None
        depth = 0
        for found in _IN_EXPRESSION.finditer(self._text, start):
            if found["blank"] and not spans_paragraphs:
                break
            depth += (found[0] == "{") - (found[0] == "}")
            if not depth:
                return found.end()
        self.unclosed.append(start)
        return None

    def _line_of_tags(self, start: int) -> int | None:
        """Tags on a line of their own end a paragraph."""
        position = start
        while (end := self._tag_end(position)) and not self._code_end(position, end):
            spaces = _SPACES.match(self._text, end)
            position = spaces.end() if spaces else end
            if self._text[position : position + 1] in ("\n", ""):
                return self._replace(start, position, "")
        return None

    def _tag(self, start: int) -> int:
        if not (end := self._tag_end(start)):
            return start + 1
        if closing := self._code_end(start, end):
            # A superscript is mostly a footnote mark, which would hide the word that it touches.
            code = "" if closing[0] == "</sup>" else marked(self._text[end : closing.start()])
            return self._replace(start, closing.end(), code)
        tag = self._text[start:end]
        return self._replace(start, end, marked(tag) if tag.endswith("/>") else "")

    def _tag_end(self, start: int) -> int | None:
        if not (name := _TAG_NAME.match(self._text, start)) or not name["name"]:
            return name.end() if name else None
        position: int | None = name.end()
        while position and (found := _IN_TAG.search(self._text, position)):
            if found[0] in "<>`":
                if found[0] != ">":
                    return None
                self.tags[start, found.end()] = None
                return found.end()
            position = self._expression_end(found.start(), True) if found[0] == "{" else found.end()
        return None

    def _code_end(self, start: int, end: int) -> re.Match[str] | None:
        """The end tag, if this tag opens an element that holds no prose."""
        text = self._text
        tag = _TAG_NAME.match(text, start)
        name = tag["name"] if tag and "/" not in (text[start + 1], text[end - 2]) else None
        if name not in _NOT_PROSE or is_small_print(name, text, end):
            return None
        following = re.compile(rf"<{name}[\s>]|</{name}>").search(text, end)
        return following if following and following[0].startswith("</") else None
