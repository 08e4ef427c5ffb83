"""The formats that osimlint reads, and the way in to their readers."""

import os
import re
from dataclasses import dataclass
from fnmatch import translate
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from osimlint.errors import OsimlintError
from osimlint.prose.block import Block
from osimlint.prose.errors import NotProseError, UnclosedError
from osimlint.prose.front_matter import front_matter_end
from osimlint.prose.ignores import Fold, Ignores
from osimlint.prose.lines import LINE_END, LineIndex, Tidied
from osimlint.prose.reading import Reading
from osimlint.prose.spans import Spans

_WITH_FRONT_MATTER = frozenset({"markdown", "mdx", "rst", "latex", "html", "asciidoc", "org"})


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
    self_contained: bool = True
    """Whether a file is read the same whatever other files say."""


def _format(name: str, patterns: str, language_ids: str, reader: str = "", **flags: bool) -> Format:
    return Format(
        name, tuple(patterns.split()), tuple(language_ids.split()), reader or name, **flags
    )


# The first match wins, so `*.rst.txt` comes before `*.txt`.
FORMATS = (
    _format("markdown", "*.md *.markdown *.mdown *.mkd *.qmd *.Rmd", "markdown quarto rmd pandoc"),
    _format("mdx", "*.mdx", "mdx markdown.mdx"),
    _format("rst", "*.rst *.rest *.rst.txt", "restructuredtext rst"),
    _format("latex", "*.tex *.ltx *.latex", "latex tex plaintex", self_contained=False),
    _format("sweave", "*.Rnw *.Snw", "rsweave rnoweb", self_contained=False),
    _format("typst", "*.typ", "typst"),
    _format("org", "*.org", "org"),
    _format("notebook", "*.ipynb", ""),
    _format("html", "*.html *.htm *.xhtml", "html xhtml"),
    _format("asciidoc", "*.adoc *.asciidoc", "asciidoc"),
    _format(
        "commit",
        "COMMIT_EDITMSG MERGE_MSG SQUASH_MSG TAG_EDITMSG",
        "git-commit gitcommit scminput",
    ),
    _format("text", "*.txt *.text README", "plaintext text", "plain"),
    _format("docx", "*.docx", "", "paragraphs", rewritable=False),
    _format("odt", "*.odt", "", "paragraphs", rewritable=False),
    _format(
        "code",
        "*.py *.pyi *.js *.mjs *.cjs *.jsx *.ts *.tsx *.c *.h *.cc *.cpp *.hpp *.cs *.go *.java"
        " *.kt *.scala *.swift *.rs *.rb *.php *.lua *.hs *.jl *.sh *.bash *.sql *.css *.toml"
        " *.yaml *.yml",
        "python javascript javascriptreact typescript typescriptreact c cpp csharp cs go java"
        " kotlin scala swift rust ruby php lua haskell julia shellscript sh sql css toml yaml",
        on_by_default=False,
    ),
)


@dataclass(frozen=True)
class Prose:
    blocks: list[Block]
    _ignores: Ignores
    protected: Spans
    """The source that columns or labels depend on, which is never rewritten."""
    quotations: Spans
    """The source that markup gives as a quotation, which is rewritten only on request."""

    def ignores(self, offset: int, word: str, fold: Fold = str.casefold) -> bool:
        """Whether a comment says to ignore the word that starts at this source offset."""
        return self._ignores.cover(offset, word, fold)


def format_for_path(path: Path | str) -> Format | None:
    return _format_for_name(os.path.basename(path))  # noqa: PTH119


@lru_cache(maxsize=4096)  # Each file is asked about several times.
def _format_for_name(name: str) -> Format | None:
    return next((format for format in FORMATS if _name_pattern(format.patterns).match(name)), None)


def format_named(name: str) -> Format:
    for format in FORMATS:
        if format.name == name:
            return format
    known = ", ".join(format.name for format in FORMATS)
    raise OsimlintError(f"there is no file type called {name!r}; the types are {known}")


def format_for_language_id(language_id: str) -> Format | None:
    return next((format for format in FORMATS if language_id in format.language_ids), None)


def read_prose(text: str, format: Format, path: Path | None = None) -> Prose:
    """The prose in a text. The path tells programming languages apart."""
    try:
        reading = read_markup(text, format, path)
    except RecursionError as error:
        raise NotProseError(f"{path or 'the text'}: its markup is nested too deeply") from error
    if reading.never_closed:
        offset, construct = min(reading.never_closed)
        raise UnclosedError(
            f"{path or 'the text'}: {construct} on line {LineIndex(text).position(offset)[0]}"
            " is never closed; close it so that the file can be checked"
        )
    # Only comments need a notebook's lines, which take another parse.
    has_own_lines = format.name == "notebook" and reading.comments
    lines = _reader(format).as_lines(text) if has_own_lines else text
    return Prose(
        list(reading.blocks()),
        Ignores(lines, reading.comments),
        Spans(reading.protected),
        Spans(reading.quotations),
    )


def read_markup(text: str, format: Format, path: Path | None) -> Reading:
    """What the format's reader makes of a text, whatever its line ends and front matter."""
    tidy = Tidied(text)
    start = front_matter_end(tidy.text) if format.name in _WITH_FRONT_MATTER else 0
    reading: Reading = _reader(format).read(tidy.text[start:], path)
    if start:
        from osimlint.prose.descriptions import read_front_matter

        body, reading = reading, Reading(tidy.text)
        read_front_matter(reading, start)
        reading.include(body, start)
    return reading if len(tidy.text) == len(text) else reading.within(text, tidy)


def outside_definitions(text: str, format: Format, path: Path | None) -> str:
    """What other files say about how to read this one. Stored findings depend on it."""
    return "" if format.self_contained else str(_reader(format).outside_definitions(text, path))


def ignore_edit(text: str, format: Format, offset: int, word: str) -> tuple[int, str] | None:
    """Where to insert what, to ignore the word at `offset` and leave the rendering as it is."""
    if not hasattr(reader := _reader(format), "ignore_edit"):
        return None
    tidy = Tidied(text)
    if not (edit := reader.ignore_edit(tidy.text, len(Tidied(text[:offset]).text), word)):
        return None
    line_end = LINE_END.search(text)
    insertion = edit[1].replace("\n", line_end[0] if line_end else "\n")
    return tidy.source_spans(edit[0], edit[0])[0][0], insertion


@cache
def _name_pattern(patterns: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(map(translate, patterns)), re.IGNORECASE)


def _reader(format: Format) -> ModuleType:
    return import_module(f"osimlint.prose.readers.{format.reader}")
