"""Where a path stands in the file system."""

import os
from pathlib import Path


def absolute(path: Path) -> Path:
    """Without `..`, and with links left alone: a link belongs to the project that holds it."""
    if path.is_absolute() and ".." not in path.parts:
        return path
    return Path(os.path.abspath(path))  # noqa: PTH100


def repository_root(folder: Path) -> Path | None:
    """The top of the git work tree that holds an absolute folder."""
    folders = (folder, *folder.parents)
    return next((root for root in folders if os.path.lexists(root / ".git")), None)


def stays_inside(path: Path, project: Path) -> bool:
    """Whether a path, which need not exist, leads to one of the project's own files."""
    real, top = (Path(os.path.realpath(each)) for each in (path, project))
    return real.is_relative_to(top) and ".git" not in real.relative_to(top).parts
