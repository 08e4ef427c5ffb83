"""Finds the definitions that a LaTeX file takes from the other files of its project."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from os.path import normpath
from pathlib import Path
from typing import NamedTuple

from osimlint.prose.readers.latex_definitions import Definition, definitions_in
from osimlint.prose.readers.latex_syntax import Syntax

_INCLUSION = re.compile(
    r"%.*|\\(?:(input|include|subfile|usepackage|RequirePackage|documentclass|LoadClass)"
    r"\s*+(?:\[[^\]]{0,500}+\]\s*+)?(?:\{([^{}]{1,500}+)\}|(?<=input )([\w./-]++))"
    r"|(?:sub)?import\*?\{([^{}]{0,200}+)\}\{([^{}]{1,200}+)\}|.)"
)
_SUFFIXES = {"usepackage": ".sty", "RequirePackage": ".sty"}
_SUFFIXES |= {"documentclass": ".cls", "LoadClass": ".cls"}
_ROOT = re.compile(r"^% *! *TeX +root *= *(.*\S)", re.IGNORECASE | re.MULTILINE)
# LaTeX's own classes for documentation make `|` a short `\verb`.
_DOCUMENTATION_CLASSES = {"ltxdoc.cls", "ltxguide.cls", "l3doc.cls"}
_LEVELS = 3  # The file's own folder, and those above it, in which to look for the main file.
_MOST_FILES = 200
_MOST_BYTES = 2_000_000


class _Summary(NamedTuple):
    inclusions: tuple[str, ...]
    definitions: tuple[Definition, ...]

    @property
    def is_main(self) -> bool:
        return any(name.endswith(".cls") and name != "subfiles.cls" for name in self.inclusions)


def outside_definitions(text: str, path: Path | None) -> list[Definition]:
    """Those of the files that this one includes, and of the main file that includes this one."""
    own = _Summary(tuple(_inclusions(text)), ())
    summaries = [own]
    if path:
        path = Path(normpath(path.absolute()))
        files = {} if own.is_main else _including_project(text, path)
        files |= _included(own, path.parent)
        summaries += [summary for file, summary in files.items() if file != path]
    definitions = [definition for summary in summaries for definition in summary.definitions]
    if any(_DOCUMENTATION_CLASSES.intersection(summary.inclusions) for summary in summaries):
        definitions.append(Definition("MakeShortVerb", "|", ()))
    return definitions


def _inclusions(text: str) -> Iterator[str]:
    for command, listed, bare, folder, imported in _INCLUSION.findall(text):
        suffix = _SUFFIXES.get(command, ".tex")
        for name in (listed or bare or (imported and f"{folder or '.'}/{imported}")).split(","):
            if name := name.strip():
                yield name if name.endswith((".tex", ".sty", ".cls")) else name + suffix


def _including_project(text: str, path: Path) -> dict[Path, _Summary]:
    if root := _ROOT.search(text, 0, 1000):
        main = Path(normpath(path.parent / root[1]))
        if summary := _summary(main):
            return _included(summary, main.parent) | {main: summary}
    for folder in path.parents[:_LEVELS]:
        for main in _tex_files(folder):
            summary = _summary(main)
            if summary and summary.is_main and path in (files := _included(summary, folder)):
                return files | {main: summary}
    return {}


def _included(main: _Summary, folder: Path) -> dict[Path, _Summary]:
    """TeX looks for every file from the main file's folder."""
    files: dict[Path, _Summary] = {}
    waiting = list(reversed(main.inclusions))
    while waiting and len(files) < _MOST_FILES:
        file = Path(normpath(folder / waiting.pop()))
        if file not in files and (summary := _summary(file)):
            files[file] = summary
            waiting += reversed(summary.inclusions)
    return files


def _tex_files(folder: Path) -> list[Path]:
    with suppress(OSError):
        return _listed(folder, folder.stat().st_mtime_ns)
    return []


@lru_cache(maxsize=64)
def _listed(folder: Path, changed: int) -> list[Path]:
    return sorted(folder.glob("*.tex"))[:_MOST_FILES]


def _summary(file: Path) -> _Summary | None:
    """A file that is not there is usually a package of the TeX distribution."""
    with suppress(OSError, ValueError):
        if file.is_file():
            status = file.stat()
            return _summarised(file, status.st_mtime_ns, status.st_size)
    return None


@lru_cache(maxsize=1024)
def _summarised(file: Path, changed: int, size: int) -> _Summary:
    with file.open(encoding="utf-8", errors="replace") as opened:
        text = opened.read(_MOST_BYTES)
    return _Summary(tuple(_inclusions(text)), tuple(definitions_in(Syntax(text))))
