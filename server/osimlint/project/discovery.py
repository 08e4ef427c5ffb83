"""From the paths that a user names to the files to check."""

import os
import stat
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from osimlint.errors import OsimlintError
from osimlint.project.config import Config, ConfigFinder
from osimlint.project.file_types import is_tool_file, looks_like_prose, type_of_named_file
from osimlint.project.gitignore import GitIgnore
from osimlint.project.paths import absolute
from osimlint.prose.formats import Format

_TOOL_FOLDERS = frozenset({".git", ".hg", ".jj", ".svn", "node_modules", "site-packages"})
# What virtual environments and caches hold, whatever they are called.
_TOOL_MARKERS = frozenset({"pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"})


@dataclass(frozen=True)
class Target:
    path: Path
    format: Format
    config: Config
    size: int = 0
    walked_from: Path | None = None
    """The folder that was named, unless the file itself was."""

    @property
    def home(self) -> Path:
        """Where a first baseline or configuration file goes, so that it applies to this file."""
        if self.config.root:
            return self.config.root
        if absolute(self.path).is_relative_to(Path.cwd()):
            return Path.cwd()
        return absolute(self.walked_from or self.path.parent)


@dataclass(frozen=True)
class Discovery:
    configs: ConfigFinder
    on_error: Callable[[str], None]
    named_format: Format | None = None
    """What named files are read as, whatever they are called."""
    from_hook: bool = False
    """Whether a program named the files, so that those which hold no prose are no error."""

    def find(self, paths: Iterable[Path]) -> list[Target]:
        """Each file once, under its own name rather than a link's if both come up."""
        found: dict[object, Target] = {}
        for path in paths:
            try:
                status = path.stat()
            except OSError as error:
                self.on_error(f"{path}: {error.strerror}")
                continue
            if stat.S_ISDIR(status.st_mode):
                targets: Iterable[Target] = self._walk(path)
            else:
                targets = filter(None, [self.named(path, status.st_size)])
            for target in targets:
                real = os.path.realpath(target.path)
                if real not in found or found[real].path.is_symlink():
                    found[real] = target
        return list(found.values())

    def named(self, path: Path, size: int = 0) -> Target | None:
        config = self.configs.for_path(path)
        if not config.includes(path) or (self.from_hook and not _hook_reads(path, config)):
            return None
        try:
            format = self.named_format or type_of_named_file(path, config)
        except OsimlintError as error:
            self.on_error(str(error))
            return None
        if self.named_format or config.reads(format):
            return Target(path, format, config, size)
        if not self.from_hook:
            self.on_error(
                f"{path}: the file type {format.name!r} is switched off; "
                f"add it to file-types in the configuration, or pass --type {format.name}"
            )
        return None

    def _walk(self, top: Path) -> Iterator[Target]:
        """Links to folders are not followed, so there are no loops."""
        pending = [(top, GitIgnore.at(absolute(top)))]
        while pending:
            folder, rules = pending.pop()
            try:
                entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
            except OSError as error:
                self.on_error(f"{folder}: {error.strerror}")
                continue
            if folder != top and any(entry.name in _TOOL_MARKERS for entry in entries):
                continue
            config = self.configs.for_folder(folder)
            subfolders = []
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    if not (
                        entry.name in _TOOL_FOLDERS or rules.ignores(entry.name, is_folder=True)
                    ):
                        subfolders.append(folder / entry.name)
                    continue
                path = folder / entry.name
                if (
                    (format := config.format_for(path))
                    and config.reads(format)
                    and not (is_tool_file(entry.name) or rules.ignores(entry.name, is_folder=False))
                    and config.includes(path)
                    and (size := self._file_size(entry)) is not None
                ):
                    yield Target(path, format, config, size, top)
            pending += [
                (subfolder, rules.inside(absolute(subfolder)))
                for subfolder in reversed(subfolders)
                if not config.excludes_folder(subfolder)
            ]

    def _file_size(self, entry: os.DirEntry[str]) -> int | None:
        """None for a pipe, a device or a link that leads to no file."""
        try:
            status = entry.stat()
        except OSError as error:
            if not entry.is_symlink():
                self.on_error(f"{entry.path}: {error.strerror}")
            return None
        return status.st_size if stat.S_ISREG(status.st_mode) else None


def _hook_reads(path: Path, config: Config) -> bool:
    if path.suffix or config.format_for(path):
        return not is_tool_file(path.name)
    return looks_like_prose(path)
