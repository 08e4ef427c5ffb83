"""Tells formulas between dollar signs from the prose between two prices or variables."""

import re

_CONTENT = r"(?:[^$`\\\n]|\\.|\\?\n(?![ \t>]*+\n))++"
_DISPLAY = re.compile(rf"\$\$({_CONTENT})\$\$")
# Pandoc's rule: no space on the inside of either sign, and no digit after the second.
_INLINE = re.compile(rf"\$(?!\s)({_CONTENT})(?<!\s)\$(?!\d)")
_WORDS = re.compile(r"(?<![\w\\])[^\W\d_]{2,}+(?:,?\s++[^\W\d_]{2,}+){2}")
_TEX = re.compile(r"[\\^={]")
_VARIABLE = re.compile(r"[\w{(]")


def formula_end(text: str, start: int, end: int) -> int | None:
    """Where the formula ends that the dollar sign at `start` opens, if it opens one."""
    found = _DISPLAY.match(text, start, end) or _INLINE.match(text, start, end)
    if not found:
        return None
    is_tex = _TEX.search(found[1]) and not _VARIABLE.match(text, found.end(), end)
    return found.end() if is_tex or not _WORDS.search(found[1]) else None
