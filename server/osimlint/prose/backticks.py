"""Backticks set off what is not prose in a block, so one that is mere text must not stay."""

import re

# Stands for a backtick of ours until the block is finished, so that no parser pairs it with the
# writer's. Unicode reserves the code point for such use.
MARK = "\ufdd0"
MARKED = re.compile(f"{MARK}[^{MARK}\n]{{1,200}}{MARK}")

_CODE_OR_STRAY = re.compile(
    rf"(?=`)(?:(?P<ticks>`{{1,3}}+)(?P<word>[^\s`{MARK}]{{1,200}}+)(?P=ticks)"
    # GNU manuals write `name'.
    rf"|`(?P<name>[^\s`'{MARK}]{{1,200}}+)'(?!\w|[^\s`]{{0,200}}`)"
    rf"|(?<!\w)(?P<opener>`{{1,3}}+)(?P<words>(?![\s,;)])[^`{MARK}]{{1,200}}+)"
    r"(?<!\s)(?P=opener)(?:(?!\w)|(?<=\w`))"
    r"|`+)"
)


def paired(text: str) -> str:
    """A text of the same length, whose backticks stand around code and nowhere else."""
    return _CODE_OR_STRAY.sub(_paired, text).replace(MARK, "`")


def _paired(found: re.Match[str]) -> str:
    if code := found["word"] or found["name"] or found["words"]:
        # Normalising takes the zero-width spaces out.
        return f"`{code}`".center(len(found[0]), "\u200b")
    return "'" * len(found[0])
