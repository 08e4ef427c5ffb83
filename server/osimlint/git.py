"""Asks git about a repository."""

import os
from pathlib import Path

# Git sets these for its hooks. With them, it would answer for the hook's repository.
_OF_ONE_REPOSITORY = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR")


def ask_git(folder: Path, *arguments: str) -> list[str] | None:
    """The items that a command prints under `-z`. None if it fails, or git is not installed."""
    import subprocess

    try:
        output = subprocess.run(
            # Through core.fsmonitor, a downloaded repository could run a program of its own.
            ["git", "-C", folder, "-c", "core.fsmonitor=", *arguments],
            env={key: value for key, value in os.environ.items() if key not in _OF_ONE_REPOSITORY},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=True,
        ).stdout
    except OSError, subprocess.CalledProcessError:
        return None
    return os.fsdecode(output).split("\0")[:-1]
