"""Adds to the allow lists in the text of a configuration file, keeping comments and layout."""

from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from osimlint.project.config import PYPROJECT_NAME
from osimlint.project.settings import ConfigError


def allow_word(text: str, file: Path, word: str) -> str:
    """The new text of `file`, which is empty for a file yet to be made. Pass a `word_key`."""
    return _with_item(text, file, "allow-words", word)


def allow_pair(text: str, file: Path, word: str, suggestion: str) -> str:
    return _with_item(text, file, "allow-pairs", [word, suggestion])


def _with_item(text: str, file: Path, key: str, item: str | list[str]) -> str:
    mark = "\ufeff" if text.startswith("\ufeff") else ""
    line_end = "\r\n" if "\r\n" in text else "\n"
    try:
        document = tomlkit.parse(text.removeprefix(mark).replace(line_end, "\n"))
    except TOMLKitError as error:
        raise ConfigError(f"{file}: not valid TOML: {error}") from error
    table: Any = document
    if file.name == PYPROJECT_NAME:
        tools = table.setdefault("tool", tomlkit.table(is_super_table=True))
        table = tools.setdefault("osimlint", tomlkit.table())
    if key not in table:
        table[key] = [item]
    elif not isinstance(table[key], list):
        raise ConfigError(f"{file}: {key}: expected a list")
    elif item not in table[key]:
        table[key].append(item)
    return mark + tomlkit.dumps(document).replace("\n", line_end)
