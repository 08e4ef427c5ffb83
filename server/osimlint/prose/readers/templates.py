"""The tags of Liquid, Jinja, Hugo, Handlebars, ERB and PHP, as patterns to build on.

A tag that is not closed before the next of its kind is text. That also keeps the time linear.
"""


def _tag(opener: str, closer: str, stops: str = "", strings: str = "") -> str:
    stop = "|".join(filter(None, (opener, closer, stops)))
    return rf"{opener}(?:{strings}(?!{stop})[\s\S])*+{closer}"


# A page about templates shows a lone opener in `<code>`, so an end tag is a limit too.
_LIMITS = r"</|\n[ \t]*+\n"
_STRINGS = r""""[^"\n{]*+"|'[^'\n{]*+'|"""
_NOT_PROSE = (
    "highlight|codeblock|code|sourcecode|comment|schema|javascript|stylesheet|style|mermaid"
    "|katex|math"
)
_NAMED = r"\{(?:%-?|\{[<%])\s*+"

VALUE = _tag(r"\{\{", r"\}\}", _LIMITS, _STRINGS) + r"\}?"
STATEMENT = "|".join(
    (_tag(r"\{%-?\s*+liquid\b", r"%\}", r"\{%"), _tag(r"\{%", r"%\}", _LIMITS, _STRINGS))
)
COMMENT = "|".join(
    (
        _tag(r"\{#[\s-]", r"#\}", "```"),
        _tag(r"\{\{!--", r"--\}\}", "```"),
        _tag(r"\{\{-? ?/\*", r"\*/ ?-?\}\}", "```"),
    )
)
SCRIPT = "|".join((_tag("<%", "%>"), _tag(r"<\?(?:php|=)", r"\?>")))
# A pair of tags with code or a comment between them.
BLOCK = (
    rf"(?<!code>){_NAMED}(?P<block_name>{_NOT_PROSE})(?![\w-])"
    rf"(?:(?!{_NAMED}(?:end|/ ?)?(?P=block_name)\b|```)[\s\S])*+"
    rf"{_NAMED}(?:end|/ ?)(?P=block_name)\s*+-?[>%]\}}+"
)
