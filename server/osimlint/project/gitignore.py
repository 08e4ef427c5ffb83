"""The rules of git that apply inside one folder of a walk."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from osimlint.project.paths import repository_root

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


@dataclass(frozen=True)
class GitIgnore:
    _layers: tuple[tuple[str, GitIgnoreSpec], ...] = ()
    """Each file's patterns, with the way from its folder to this one. The nearest is first."""

    @classmethod
    def at(cls, folder: Path) -> GitIgnore:
        """For the top of a walk. Whoever names an ignored folder wants it checked."""
        root = repository_root(folder) or folder
        rules = cls()._with_files_in(root)
        for name in folder.relative_to(root).parts:
            root /= name
            rules = (cls() if rules.ignores(name, is_folder=True) else rules).inside(root)
        return rules

    def inside(self, subfolder: Path) -> GitIgnore:
        layers = tuple((f"{way}{subfolder.name}/", spec) for way, spec in self._layers)
        is_repository = repository_root(subfolder) == subfolder
        return GitIgnore(() if is_repository else layers)._with_files_in(subfolder)

    def ignores(self, name: str, *, is_folder: bool) -> bool:
        for way, spec in self._layers:
            verdict = spec.check_file(way + name + "/" * is_folder).include
            if verdict is not None:
                return verdict
        return False

    def _with_files_in(self, folder: Path) -> GitIgnore:
        lines = _lines(folder / ".git" / "info" / "exclude") + _lines(folder / ".gitignore")
        if not lines:
            return self
        from osimlint.project.patterns import compile_valid_patterns

        return GitIgnore((("", compile_valid_patterns(lines)), *self._layers))


def _lines(file: Path) -> list[str]:
    with suppress(OSError):
        return file.read_text(encoding="utf-8-sig", errors="surrogateescape").splitlines()
    return []
