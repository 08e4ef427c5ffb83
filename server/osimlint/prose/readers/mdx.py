"""MDX: Markdown with JavaScript and JSX in it, and without indented code."""

import re
from pathlib import Path

from osimlint.prose.excerpt import Excerpt
from osimlint.prose.readers import markdown
from osimlint.prose.readers.html import CODE_ELEMENTS
from osimlint.prose.reading import Reading, as_context


def _braces(depth: int) -> str:
    inner = f"|{_braces(depth - 1)}" if depth > 1 else ""
    return rf"\{{(?:[^{{}}]++{inner})*+\}}"


_EXPRESSION = _braces(depth=8)
_TAG = (
    rf"""</?(?:[A-Za-z][\w.-]*+(?=[\s/>])(?:[^<>{{}}"'`]++|"[^"]*+"|'[^']*+'|{_EXPRESSION})*+)?>"""
)
_JAVASCRIPT = re.compile(
    r"^[ \t]*(?P<fenced>(?P<fence>`{3,}+(?!.*`)|~{3,}+)(?s:.*?)(?:\n[ \t]*(?P=fence)|\Z))"
    r"|(?P<verbatim>(?P<ticks>`++)[^`]{1,500}+(?P=ticks)|\\.|\$\$[^$]++\$\$|\$(?! )[^$\n]++(?<! )\$"
    rf"|<(?P<element>{'|'.join(sorted(CODE_ELEMENTS))})>[^<\n]*+</(?P=element)>|<br ?/>)"
    rf"|(?<![^\n]\n)^(?:import|export) (?:{_EXPRESSION}|.|\n(?!\n))*+"
    r"|(?P<comment>\{\s*/\*(?P<remark>(?:[^*]|\*(?!/))*+)\*/\s*\})"
    rf"|^[ \t]*+(?:{_TAG}[ \t]*+)++$|^[ \t]++|(?P<tag>{_TAG})|\{{#[\w-]+\}}"
    rf"|(?P<expression>{_EXPRESSION})",
    re.MULTILINE,
)


def read(text: str, path: Path | None) -> Reading:
    plain = Excerpt.rewritten(text, _JAVASCRIPT, _as_markdown)
    return markdown.read(plain.text, path).within(text, plain)


def ignore_edit(text: str, offset: int, word: str) -> tuple[int, str] | None:
    place = markdown.place_outside_links(text, offset)
    return None if place is None else (place, f"{{/* osimlint: ignore {word} */}}")


def _as_markdown(found: re.Match[str]) -> str:
    match found.lastgroup:
        case "verbatim":
            return found[0]
        case "fenced":
            return found["fence"] + "\n" + found["fence"]
        case "comment":
            # After a letter that vanishes, the comment cannot make its line an HTML block.
            return f"\u200b<!--{' '.join(found['remark'].split())}-->"
        case "expression":
            return as_context(found[0]) if found[0][1:-1].strip("'\" ") else " "
        case "tag" if found[0].endswith("/>"):
            return as_context(found[0])
        case _:
            return ""
