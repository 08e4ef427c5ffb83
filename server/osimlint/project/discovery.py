"""From the paths that a user names to the files to check."""

import json
import os
import stat
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from osimlint.errors import OsimlintError
from osimlint.model import manifest
from osimlint.project.config import Config, ConfigFinder
from osimlint.project.file_types import (
    is_other_document,
    is_tool_file,
    looks_like_prose,
    type_of_named_file,
)
from osimlint.project.gitignore import ignored_at
from osimlint.project.paths import absolute, repository_root, stays_inside
from osimlint.prose.formats import Format

_TOOL_FOLDERS = frozenset({".git", ".hg", ".jj", ".svn", "node_modules", "site-packages"})
# What virtual environments and caches hold, whatever they are called.
_TOOL_MARKERS = frozenset({"pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"})
_OUTSIDE = "linked from outside the project"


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
    passed_over: Counter[str] = field(default_factory=Counter)
    """The documents that walks met and did not read, by type."""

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
        pending = [(top, ignored_at(top))]
        project = _project_of(top, self.configs.for_folder(top))
        while pending:
            folder, rules = pending.pop()
            try:
                entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
            except OSError as error:
                self.on_error(f"{folder}: {error.strerror}")
                continue
            names = {entry.name for entry in entries}
            if folder != top:
                if names & _TOOL_MARKERS or (manifest.FILE in names and _is_model(folder)):
                    continue
                if ".git" in names:  # A submodule, or another repository.
                    rules = ignored_at(folder)
            config = self.configs.for_folder(folder)
            subfolders = []
            for entry in entries:
                is_folder = entry.is_dir(follow_symlinks=False)
                if entry.name in _TOOL_FOLDERS or rules.ignores(entry.name, is_folder=is_folder):
                    continue
                if is_folder:
                    subfolders.append(folder / entry.name)
                elif target := self._met(folder / entry.name, entry, config, project):
                    yield replace(target, walked_from=top)
            pending += [
                (subfolder, rules.inside(absolute(subfolder)))
                for subfolder in reversed(subfolders)
                if not config.excludes_folder(subfolder)
            ]

    def _met(
        self, path: Path, entry: os.DirEntry[str], config: Config, project: Path
    ) -> Target | None:
        format = config.format_for(path)
        # Source code is no document, so it is left out without a word.
        is_document = format.on_by_default if format else is_other_document(path)
        format = format if format and config.reads(format) else None
        if not (format or is_document) or is_tool_file(path.name) or not config.includes(path):
            return None
        if (size := self._file_size(entry)) is None:
            return None
        if entry.is_symlink() and not stays_inside(path, project):
            self.passed_over[_OUTSIDE] += 1
        elif format:
            return Target(path, format, config, size)
        else:
            self.passed_over[path.suffix.lower() or path.name] += 1
        return None

    def _file_size(self, entry: os.DirEntry[str]) -> int | None:
        """None for a pipe, a device or a link that leads to no file."""
        try:
            status = entry.stat()
        except OSError as error:
            if not entry.is_symlink():
                self.on_error(f"{entry.path}: {error.strerror}")
            return None
        return status.st_size if stat.S_ISREG(status.st_mode) else None


def _project_of(folder: Path, config: Config) -> Path:
    return repository_root(absolute(folder)) or config.root or folder


def _is_model(folder: Path) -> bool:
    """Web apps and browser extensions have a file of the same name."""
    try:
        fields = json.loads((folder / manifest.FILE).read_bytes())
    except OSError, ValueError, RecursionError:
        return False
    return isinstance(fields, dict) and fields.keys() >= {"format", "language", "fingerprint"}


def _hook_reads(path: Path, config: Config) -> bool:
    if path.is_symlink() and not stays_inside(path, _project_of(path.parent, config)):
        return False
    if path.suffix or config.format_for(path):
        return not is_tool_file(path.name)
    return looks_like_prose(path)
