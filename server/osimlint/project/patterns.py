"""Path patterns in the syntax of .gitignore."""

from functools import lru_cache

from pathspec import GitIgnoreSpec


@lru_cache(maxsize=256)
def compile_patterns(patterns: tuple[str, ...]) -> GitIgnoreSpec:
    """Raises ValueError for a malformed pattern."""
    return GitIgnoreSpec.from_lines(patterns)
