"""The formats that osimlint reads, and the way in to their readers."""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from importlib import import_module
from pathlib import Path

from osimlint.errors import OsimlintError
from osimlint.prose.block import Block
from osimlint.prose.ignores import Ignore, find_ignores
from osimlint.prose.reading import Reading


@dataclass(frozen=True)
class Format:
    name: str
    patterns: tuple[str, ...]
    """Globs for a file's name, matched in any case."""
    language_ids: tuple[str, ...]
    """What editors call the format."""
    reader: str
    """A module of `osimlint.prose.readers`."""
    on_by_default: bool = True
    rewritable: bool = True


FORMATS = (
    Format(
        "markdown", ("*.md", "*.markdown", "*.qmd", "*.rmd"), ("markdown", "quarto"), "markdown"
    ),
    Format("text", ("*.txt", "*.text", "README"), ("plaintext", "text"), "plain"),
)


@dataclass(frozen=True)
class Prose:
    blocks: list[Block]
    _ignores: list[Ignore]

    def ignores(self, offset: int, word: str) -> bool:
        """Whether a comment says to ignore the word that starts at this source offset."""
        return any(ignore.covers(offset, word) for ignore in self._ignores)


def format_for_path(path: Path | str) -> Format | None:
    name = Path(path).name.lower()
    for format in FORMATS:
        if any(fnmatchcase(name, pattern.lower()) for pattern in format.patterns):
            return format
    return None


def format_named(name: str) -> Format:
    for format in FORMATS:
        if format.name == name:
            return format
    known = ", ".join(format.name for format in FORMATS)
    raise OsimlintError(f"there is no file type called {name!r}; the types are {known}")


def format_for_language_id(language_id: str) -> Format | None:
    return next((format for format in FORMATS if language_id in format.language_ids), None)


def read_prose(text: str, format: Format, path: Path | None = None) -> Prose:
    """The prose in a text. The path tells a format's dialects, or programming languages, apart."""
    reading: Reading = import_module(f"osimlint.prose.readers.{format.reader}").read(text, path)
    return Prose(reading.blocks, find_ignores(text, reading.comments))


def ignore_edit(
    text: str, format: Format, offset: int, word: str, path: Path | None = None
) -> tuple[int, str] | None:
    """Where to insert what, to ignore the word at `offset` and leave the rendering as it is."""
    if format.name != "markdown":
        return None
    return offset + len(word), f"<!-- osimlint: ignore {word} -->"
