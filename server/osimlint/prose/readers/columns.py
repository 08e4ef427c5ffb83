"""Tables and titles that are drawn with characters, which a longer or shorter word would break."""

import re

from osimlint.prose.reading import Reading

_RULER = re.compile(
    r"\n[ \t>]*+(?:(?:\+[-=:]{2,}+)++\+|[-=]{2,}+(?: ++[-=]{2,}+)++|[┌├└╔╠╚][─═].*)[ \t]*+$",
    re.MULTILINE,
)
_ENDS_WITH_RULE = re.compile(r"[-=]{2}[+ \t]*+$", re.MULTILINE)
_OPENS_WITH_RULE = re.compile(r"\s*+[-=]{2}")
_PARAGRAPH = re.compile(r"^(?:[ \t]*+\S.*+\n?)++", re.MULTILINE)
_UNDERLINE = re.compile(r"\n[ \t]*+([-=~^*#+\"'])\1{2,}+[ \t]*+$", re.MULTILINE)


def protect_tables(reading: Reading) -> None:
    """The grid, simple and multiline tables of Pandoc and reStructuredText."""
    text = reading.source
    if not _RULER.search(f"\n{text}"):
        return
    open_since: int | None = None
    for paragraph in _PARAGRAPH.finditer(text):
        start, end = paragraph.span()
        is_closed = bool(_ENDS_WITH_RULE.search(paragraph[0].rstrip().rpartition("\n")[2]))
        if open_since is not None and is_closed:
            reading.protect(open_since, end)
            open_since = None
        elif _RULER.search(f"\n{paragraph[0]}"):
            reading.protect(start, end)
            # Between a top and a bottom rule, blank lines may separate the rows.
            open_since = start if _OPENS_WITH_RULE.match(text, start) and not is_closed else None


def protect_titles(reading: Reading) -> None:
    for underline in _UNDERLINE.finditer(reading.source):
        reading.protect(reading.source.rfind("\n", 0, underline.start()) + 1, underline.start())
