"""What git ignores inside one folder of a walk.

In a repository, git itself says. Elsewhere, or if git cannot run, .gitignore files are read here.
"""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from osimlint.git import ask_git
from osimlint.project.paths import repository_root

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


def ignored_at(folder: Path) -> Ignored:
    """For the top of a walk. Whoever names an ignored folder wants it checked."""
    folder = Path(os.path.realpath(folder))
    root = repository_root(folder)
    if root and (listed := _listed_as_ignored(root)) is not None:
        return _Listed(listed, "".join(f"{name}/" for name in folder.relative_to(root).parts))
    return _Patterns.at(folder)


def _listed_as_ignored(root: Path) -> frozenset[str] | None:
    """Asked this way round, a name that git spells otherwise is checked and not lost."""
    options = ("--others", "--ignored", "--exclude-standard", "--directory")
    paths = ask_git(root, "ls-files", "-z", *options)
    return None if paths is None else frozenset(paths)


@dataclass(frozen=True)
class _Listed:
    _paths: frozenset[str]
    _way: str
    """From the top of the repository to this folder."""

    def inside(self, subfolder: Path) -> Ignored:
        return _Listed(self._paths, f"{self._way}{subfolder.name}/")

    def ignores(self, name: str, *, is_folder: bool) -> bool:
        return self._way + name + "/" * is_folder in self._paths


@dataclass(frozen=True)
class _Patterns:
    _layers: tuple[tuple[str, GitIgnoreSpec], ...] = ()
    """Each file's patterns, with the way from its folder to this one. The nearest is first."""

    @classmethod
    def at(cls, folder: Path) -> _Patterns:
        root = repository_root(folder) or folder
        rules = cls()._with_files_in(root)
        for name in folder.relative_to(root).parts:
            root /= name
            rules = (cls() if rules.ignores(name, is_folder=True) else rules).inside(root)
        return rules

    def inside(self, subfolder: Path) -> _Patterns:
        layers = tuple((f"{way}{subfolder.name}/", spec) for way, spec in self._layers)
        return _Patterns(layers)._with_files_in(subfolder)

    def ignores(self, name: str, *, is_folder: bool) -> bool:
        for way, spec in self._layers:
            path = way + name + "/" * is_folder
            # pathspec lets any pattern for files outrank one for folders, even for a folder.
            matching = (each for each in spec.patterns[::-1] if each.match_file(path))
            last = next(matching, None) if is_folder else spec.check_file(path)
            if last and last.include is not None:
                return last.include
        return False

    def _with_files_in(self, folder: Path) -> _Patterns:
        lines = _lines(folder / ".git" / "info" / "exclude") + _lines(folder / ".gitignore")
        if not lines:
            return self
        from osimlint.project.patterns import compile_valid_patterns

        return _Patterns((("", compile_valid_patterns(lines)), *self._layers))


Ignored = _Listed | _Patterns


def _lines(file: Path) -> list[str]:
    with suppress(OSError):
        return file.read_text(encoding="utf-8-sig", errors="surrogateescape").splitlines()
    return []
