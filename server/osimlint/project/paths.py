"""Where a path stands in the file system."""

import os
from contextlib import suppress
from pathlib import Path

from osimlint.git import ask_git


def absolute(path: Path) -> Path:
    """Without `..`, and with links left alone: a link belongs to the project that holds it."""
    if path.is_absolute() and ".." not in path.parts:
        return path
    return Path(os.path.abspath(path))  # noqa: PTH100


def relative(path: Path, folder: Path) -> str | None:
    """With forward slashes, or None if it lies outside. pathlib takes ten times as long."""
    whole, start = os.path.abspath(path) + os.sep, str(folder).rstrip(os.sep) + os.sep  # noqa: PTH100
    if os.path.normcase(whole[: len(start)]) != os.path.normcase(start):
        return None
    return whole[len(start) : -1].replace(os.sep, "/") or "."


def repository_root(folder: Path) -> Path | None:
    """The top of the git work tree that holds an absolute folder."""
    folders = (folder, *folder.parents)
    return next((root for root in folders if os.path.lexists(root / ".git")), None)


def stays_inside(path: Path, project: Path) -> bool:
    """Whether a path, which need not exist, leads to one of the project's own files."""
    real, top = (Path(os.path.realpath(each)) for each in (path, project))
    return real.is_relative_to(top) and ".git" not in real.relative_to(top).parts


def work_tree_of(folder: Path) -> Path | None:
    """The checkout that a folder serves, if it is git's own, where commit messages are."""
    if folder.name == ".git":
        return folder.parent
    if not all(os.path.lexists(folder / name) for name in ("HEAD", "index")):
        return None
    with suppress(OSError):  # A linked worktree.
        return absolute(folder / os.fsdecode((folder / "gitdir").read_bytes().strip())).parent
    if submodule := ask_git(folder, "config", "-z", "--get", "core.worktree"):
        return absolute(folder / submodule[0])
    # One made by --separate-git-dir does not say, but git runs hooks from the checkout.
    return repository_root(Path.cwd())
