"""The settings that site generators take from the top of a file."""

import re

_FENCED = re.compile(
    r"\s*+(?:---[ \t]*+\n(?P<yaml>(?:.*+\n)*?)(?:---|\.\.\.)"
    r"|---(?:yaml|toml|json|js)[ \t]*+\n(?:.*+\n)*?---"
    r"|(?P<fence>\+\+\+|;;;)[ \t]*+\n(?:.*+\n)*?(?P=fence)"
    r'|\{[ \t]*+\n[ \t]*+"[^"\n]++":(?:.++\n)*?\})[ \t]*+(?:\n|\Z)'
)
_KEY = re.compile(r"""[ \t]*+(?:"[^"]*+"|'[^']*+'|[^\s:]++(?: [^\s:]++){0,2}) ?:(?!\S)|[{%]""")


def front_matter_end(text: str) -> int:
    """Where the text starts, after any front matter in YAML, TOML or JSON."""
    found = _FENCED.match(text)
    return found.end() if found and _is_mapping(found["yaml"] or "") else 0


def _is_mapping(text: str) -> bool:
    """Tells settings from a section that lies between two rules."""
    has_key = after_blank = False
    for line in text.splitlines():
        is_blank = not line.strip()
        is_paragraph = not has_key or (after_blank and line[:1] not in " \t-]}")
        if _KEY.match(line):
            has_key = True
        elif is_paragraph and not is_blank and not line.lstrip().startswith("#"):
            return False
        after_blank = is_blank
    return True
