"""The configuration that applies to a path, and the files that it comes from."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from platformdirs import user_config_path

from osimlint.codes import CODES, Sensitivity
from osimlint.languages.profile import word_key
from osimlint.project.baseline import BASELINE_NAME, Baseline
from osimlint.project.paths import absolute, relative, repository_root, work_tree_of
from osimlint.project.settings import (
    AUTOMATIC,
    DEFAULT_FILE_TYPES,
    TOO_DEEP,
    ConfigError,
    parse_settings,
)
from osimlint.prose.formats import Format, format_for_path

CONFIG_NAME = "osimlint.toml"
PYPROJECT_NAME = "pyproject.toml"
# Stands for a text with no path, so that a pattern for all files has it too.
_UNNAMED = "<unnamed>"
# tomllib's memory grows with the square of the parts in a dotted key.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){100}""")


@dataclass(frozen=True)
class Config:
    sensitivity: Sensitivity = "default"
    codes: frozenset[str] = frozenset(CODES)
    file_types: frozenset[str] = DEFAULT_FILE_TYPES
    read_as: tuple[tuple[str, Format], ...] = ()
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    allow_words: frozenset[str] = frozenset()
    allow_pairs: frozenset[tuple[str, str]] = frozenset()
    confusions: tuple[tuple[str, str], ...] = ()
    ignore_patterns: tuple[re.Pattern[str], ...] = ()
    language: str | tuple[tuple[str, str], ...] = AUTOMATIC
    """One for all files, or patterns with one each."""
    model: Path | None = None
    file: Path | None = None
    """The project's configuration file."""
    root: Path | None = None
    """The folder of that file, or else of the repository. Patterns start from it."""
    baseline: Baseline | None = field(default=None, compare=False)

    def with_settings(self, table: Mapping[str, object], origin: str, folder: Path) -> Config:
        """Lay settings over these. Lists of words, pairs and expressions add up."""
        fields = parse_settings(table, origin, folder)
        fields["allow_words"] = self.allow_words.union(fields.get("allow_words", ()))
        fields["allow_pairs"] = self.allow_pairs.union(fields.get("allow_pairs", ()))
        for name in ("confusions", "ignore_patterns"):
            fields[name] = getattr(self, name) + fields.get(name, ())
        return replace(self, **fields)

    def allows(self, word: str, suggestion: str, language: str) -> bool:
        allowed = _allowed(self.allow_words, self.allow_pairs, language)
        written = word_key(word, language)
        return (written,) in allowed or (written, word_key(suggestion, language)) in allowed

    def format_for(self, path: Path) -> Format | None:
        """By the last pattern of `read-as` that matches, or else by the file's name."""
        return self._last_match(self.read_as, path) or format_for_path(path)

    def language_for(self, path: Path | None) -> str | None:
        """None if it is to be chosen block by block."""
        if isinstance(self.language, str):
            language: str | None = self.language
        else:
            language = self._last_match(self.language, path or (self.root or Path()) / _UNNAMED)
        return None if language == AUTOMATIC else language

    def reads(self, format: Format) -> bool:
        return format.name in self.file_types

    def includes(self, path: Path) -> bool:
        """Whether `include` and `exclude` let this file be checked."""
        is_outside = self.root and not relative(path, self.root)
        if is_outside or ".git" in path.parts:  # A commit message is none of the project's files.
            return True
        if self.include and not self._matches(self.include, path):
            return False
        return not self._matches(self.exclude, path)

    def excludes_folder(self, folder: Path) -> bool:
        # A negated pattern may bring back a file inside.
        negated = any(pattern.startswith("!") for pattern in self.exclude)
        return not negated and self._matches(self.exclude, folder, "/")

    def _last_match[Value](self, table: tuple[tuple[str, Value], ...], path: Path) -> Value | None:
        matching = (value for pattern, value in table[::-1] if self._matches((pattern,), path))
        return next(matching, None)

    def _matches(self, patterns: tuple[str, ...], path: Path, suffix: str = "") -> bool:
        if not patterns:
            return False
        from osimlint.project.patterns import compile_patterns

        # The commit message of a worktree or submodule lies outside it.
        inside = relative(path, self.root or Path(absolute(path).anchor)) or path.name
        return compile_patterns(patterns).match_file(inside + suffix)


@lru_cache(maxsize=64)
def _allowed(
    words: frozenset[str], pairs: frozenset[tuple[str, str]], language: str
) -> set[tuple[str, ...]]:
    entries = [*zip(words), *pairs]
    return {tuple(word_key(word, language) for word in entry) for entry in entries}


def user_config_file() -> Path:
    return user_config_path("osimlint", appauthor=False) / CONFIG_NAME


class ConfigFinder:
    """Finds each path's configuration, and remembers it until `refresh` sees a file change.

    `overrides` has the keys of a configuration file and wins over every file. Errors in it are
    blamed on `origin`. `from_hook` keeps a worktree or submodule from taking the files of a
    checkout around it, as is always so for a commit message.
    """

    def __init__(
        self,
        overrides: Mapping[str, object] | None = None,
        origin: str = "settings",
        *,
        use_baseline: bool = True,
        from_hook: bool = False,
    ) -> None:
        self._overrides = overrides or {}
        self._origin = origin
        self._use_baseline = use_baseline
        self._from_hook = from_hook
        self._forget()

    def for_path(self, path: Path | None) -> Config:
        """For a file, which need not exist. A text with no path gets the user's own settings."""
        return self.for_folder(absolute(path).parent if path else None)

    def for_folder(self, folder: Path | None) -> Config:
        folder = folder and absolute(folder)
        if folder not in self._by_folder:
            config = self._project(folder) if folder else self._from_file(None)
            self._by_folder[folder] = config.with_settings(self._overrides, self._origin, Path())
        return self._by_folder[folder]

    def baseline_for(self, folder: Path) -> Baseline | None:
        """The nearest baseline in or above an absolute folder."""
        files = (root / BASELINE_NAME for root in self._searched(folder))
        file = next(filter(self._exists, files), None)
        if file and file not in self._baselines:
            self._baselines[file] = Baseline.load(file)
        return self._baselines[file] if file else None

    def refresh(self) -> bool:
        """Whether a file that was looked for has come, gone or changed. If so, start afresh."""
        if all(_stamp(path) == stamp for path, stamp in self._stamps.items()):
            return False
        self._forget()
        return True

    def _forget(self) -> None:
        self._stamps: dict[Path, tuple[int, int, int] | None] = {}
        self._tables: dict[Path, Mapping[str, object] | None] = {}
        self._baselines: dict[Path, Baseline] = {}
        self._by_file: dict[Path | None, Config] = {}
        self._by_folder: dict[Path | None, Config] = {}

    def _searched(self, folder: Path) -> list[Path]:
        """The folders whose files may apply to this one, nearest first."""
        work_tree = work_tree_of(folder)
        start = work_tree or folder
        folders = [start, *start.parents]
        if (work_tree or self._from_hook) and (own := repository_root(start)):
            outer = own != own.parent and (own / ".git").is_file() and repository_root(own.parent)
            if outer:
                del folders[folders.index(own) + 1 : folders.index(outer) + 1]
        return folders

    def _project(self, folder: Path) -> Config:
        folders = self._searched(folder)
        files = (root / name for root in folders for name in (CONFIG_NAME, PYPROJECT_NAME))
        file = next((file for file in files if self._table(file) is not None), None)
        return replace(
            self._from_file(file),
            file=file,
            root=file.parent if file else repository_root(folders[0]),
            baseline=self.baseline_for(folder) if self._use_baseline else None,
        )

    def _from_file(self, project_file: Path | None) -> Config:
        """The user's own settings, and over them those of a project's file if there is one."""
        if project_file not in self._by_file:
            under = self._from_file(None) if project_file else Config()
            file = project_file or user_config_file()
            table = self._table(file) or {}
            self._by_file[project_file] = under.with_settings(table, str(file), file.parent)
        return self._by_file[project_file]

    def _exists(self, file: Path) -> bool:
        if file not in self._stamps:
            self._stamps[file] = _stamp(file)
        return self._stamps[file] is not None

    def _table(self, file: Path) -> Mapping[str, object] | None:
        if file not in self._tables:
            self._tables[file] = _read_table(file) if self._exists(file) else None
        return self._tables[file]


def _read_table(file: Path) -> Mapping[str, object] | None:
    """None for a pyproject.toml that is not about osimlint, even a broken one."""
    # Without its zero bytes, UTF-16 is searched too.
    if file.name == PYPROJECT_NAME and b"osimlint" not in _read_bytes(file).replace(b"\0", b""):
        return None
    import tomllib

    if _DEEP_KEY.search(text := read_config_text(file).removeprefix("\ufeff")):
        raise ConfigError(f"{file}: {TOO_DEEP}")
    try:
        table = tomllib.loads(text)
    except RecursionError as error:
        raise ConfigError(f"{file}: {TOO_DEEP}") from error
    except ValueError as error:  # Also for a number of thousands of digits.
        raise ConfigError(f"{file}: not valid TOML: {error}") from error
    if file.name != PYPROJECT_NAME:
        if "tool" in table:
            raise ConfigError(f"{file}: keys go at the top level here, with no [tool.osimlint]")
        return table
    tools = table.get("tool")
    section = tools.get("osimlint") if isinstance(tools, dict) else None
    if section is not None and not isinstance(section, dict):
        raise ConfigError(f"{file}: tool.osimlint must be a table")
    return section


def read_config_text(file: Path) -> str:
    """The file's text with its own line ends, or nothing if it does not exist."""
    try:
        return _read_bytes(file).decode()
    except UnicodeDecodeError as error:
        raise ConfigError(f"{file}: TOML must be saved as UTF-8") from error


def _read_bytes(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except FileNotFoundError:
        return b""
    except OSError as error:
        raise ConfigError(f"{file}: {error.strerror}") from error


def _stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
