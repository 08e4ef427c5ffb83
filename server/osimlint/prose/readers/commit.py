"""Git commit messages, without their comments, trailers and the diff of `commit --verbose`."""

import re
from pathlib import Path

from osimlint.prose.lines import line_around, line_spans
from osimlint.prose.readers.notes import without_code
from osimlint.prose.readers.plain import read_lines
from osimlint.prose.reading import Reading

_SCISSORS = re.compile(r"^\S+ -{24} >8 -{24}$", re.MULTILINE)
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
    lines = []
    has_subject = False
    for start, end in line_spans(text, 0, scissors.start() if scissors else None):
        if text.startswith("#", start):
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
    return line_around(text, offset)[0], f"# osimlint: ignore-next-line {word}\n"
