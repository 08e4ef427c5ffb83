"""Path patterns in the syntax of .gitignore."""

import re
from collections.abc import Iterable
from functools import lru_cache

from pathspec import GitIgnoreSpec


@lru_cache(maxsize=256)
def compile_patterns(patterns: tuple[str, ...]) -> GitIgnoreSpec:
    """Raises ValueError for a malformed pattern."""
    try:
        return GitIgnoreSpec.from_lines(patterns)
    except re.error as error:
        raise ValueError(f"malformed pattern: {error.msg}") from error


def compile_valid_patterns(patterns: Iterable[str]) -> GitIgnoreSpec:
    """As git does, pass over malformed patterns."""
    return compile_patterns(tuple(filter(_is_valid, patterns)))


def _is_valid(pattern: str) -> bool:
    try:
        compile_patterns((pattern,))
    except ValueError:
        return False
    return True
