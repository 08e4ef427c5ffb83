"""Git commit messages, without their comments, trailers and the diff of `commit --verbose`."""

import re
from pathlib import Path

from osimlint.git import ask_git
from osimlint.prose.lines import line_around, line_spans
from osimlint.prose.readers.notes import without_code
from osimlint.prose.readers.plain import read_lines
from osimlint.prose.reading import Reading

_SCISSORS = re.compile(r"^(\S+) -{24} >8 -{24}$", re.MULTILINE)
_SUBJECT_PREFIX = re.compile(
    r"(?:(?:fixup|squash|amend)! |\[[^\]\n]*\] |[\w./-]+(?:\(\S*\))?!?: )*"
)
_TRAILER = re.compile(
    r"(?:[A-Za-z]+(?:-[A-Za-z]+)+|Cc|Fixes|Closes|Resolves|Refs|Link|Bug): "
    r"|\(cherry picked from commit "
)
_BREAKING_CHANGE = re.compile(r"(?:BREAKING[- ]CHANGE: )?")


def read(text: str, path: Path | None) -> Reading:
    reading = Reading(text)
    scissors = _SCISSORS.search(text)
    comment = _comment_prefix(text, path)
    lines = []
    has_subject = False
    for start, end in line_spans(text, 0, scissors.start() if scissors else None):
        if comment and text.startswith(comment, start):
            reading.comment(start, end)
            continue
        prefix = (_BREAKING_CHANGE if has_subject else _SUBJECT_PREFIX).match(text, start, end)
        assert prefix
        is_trailer = has_subject and _TRAILER.match(text, prefix.end(), end)
        lines.append((end if is_trailer else prefix.end(), end))
        has_subject = has_subject or start < end
    read_lines(reading, without_code(text, lines))
    return reading


def ignore_edit(text: str, offset: int, word: str) -> tuple[int, str]:
    comment = _template_prefix(text) or "#"
    return line_around(text, offset)[0], f"{comment} osimlint: ignore-next-line {word}\n"


def _comment_prefix(text: str, path: Path | None) -> str | None:
    keys = r"^core\.comment(char|string)$"
    entries = ask_git(path.parent, "config", "-z", "--get-regexp", keys) if path else None
    if not (values := [entry.partition("\n")[2] for entry in entries or ()]):
        return "#"
    # The last one wins, but git before 2.45 does not know commentString. Under "auto", git takes
    # a character that starts no line of the message. Either way, its own comments show which.
    used = _template_prefix(text)
    return used if values[-1].lower() == "auto" or used in ("#", *values) else values[-1]


def _template_prefix(text: str) -> str | None:
    """What opens the comments that git ends a message with. One of them is always empty."""
    if scissors := _SCISSORS.search(text):
        return scissors[1]
    lines = text.rstrip().split("\n")
    prefix = "".join(lines[-1].split()[:1])
    is_sign = prefix and not any(map(str.isalnum, prefix))
    return prefix if is_sign and prefix in lines else None
