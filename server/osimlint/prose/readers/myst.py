"""What of a MyST directive is prose: a fence whose language is a name in braces."""

import re
from collections.abc import Callable

from osimlint.prose.excerpt import Excerpt, Piece
from osimlint.prose.readers import directives, names
from osimlint.prose.reading import Reading

# Those of Jupyter Book and its extensions.
_TITLED = directives.TITLED | names(
    """admonition margin aside toggle exercise grid-item-card theorem lemma corollary definition
    proof example remark"""
)
_CONTAINERS = directives.CONTAINERS | names("div solution figure-md card-carousel blockquote")
# Quarto and R Markdown write a cell's language in the same way.
_VERBATIM = directives.VERBATIM | names(
    """code-cell raw-cell literalinclude include python r julia ojs sql bash sh js css dot tikz
    verbatim comment cat embed"""
)
_QUOTATIONS = names("epigraph pull-quote blockquote")
_OPENING = re.compile(r"[`~]++[ \t]*+\{(?:\w++:)*+([\w-]++)\}[ \t]*+(.*+)")
_VERSION = re.compile(r"\S*+\s*+")
_OPTIONS = re.compile(r"(?:---\n(?:.*+\n)*?---\n|(?:[ \t]*+:[\w-]++:.*+\n(?:[ \t]++\S.*+\n)*+)*+)")
_OPENS_AS_PROSE = re.compile(
    r"\s*+(?:[`~]{3,}+ ?\{|(?:[-*] |\d\. )?[*_\[\"“]*+[A-Z][a-z']*+[*_,:]*+ (?:\S++ ){2})"
)


def read_directive(
    reading: Reading, start: int, end: int, contents: list[Piece], read: Callable[[str], Reading]
) -> bool:
    """Add the prose of the fence from `start` to `end`, or return False if it holds code."""
    text = reading.source
    if not (opening := _OPENING.match(text, start, end)):
        return False
    name, (argument, line_end) = opening[1], opening.span(2)
    whole = Excerpt(contents)
    options = _OPTIONS.match(whole.text)
    assert options
    body = whole.text[options.end() :]
    separator = "\n"
    if name == "eval-rst":
        from osimlint.prose.readers import rst

        reading.include(rst.read(whole.text, None), whole)
        return True
    if name in _TITLED:
        separator = "\n\n"
    elif name in directives.VERSIONED and (version := _VERSION.match(text, argument, line_end)):
        argument = version.end()
    elif name not in directives.ADMONITIONS:
        if name not in _CONTAINERS and (name in _VERBATIM or not _OPENS_AS_PROSE.match(body)):
            return False
        argument = line_end
    if name in _QUOTATIONS:
        reading.quote(start, end)
    head = [(text[argument:line_end], argument, line_end), (separator, line_end, line_end)]
    full = Excerpt([*head, *contents])
    body_start = len(full.text) - len(body)
    prose = Excerpt.edited(full.text, [(body_start - options.end(), body_start, "")])
    reading.include(read(prose.text).within(full.text, prose), full)
    return True
