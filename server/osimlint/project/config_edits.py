"""Adds to the allow lists in a configuration file, keeping comments and layout."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from osimlint.project.config import (
    CONFIG_NAME,
    PYPROJECT_NAME,
    Config,
    read_config_text,
    user_config_file,
)
from osimlint.project.rewrite import locked, write_atomically
from osimlint.project.settings import TOO_DEEP, ConfigError


def file_to_edit(config: Config, home: Path | None) -> Path:
    """Outside any project that is the user's own file, and not one dropped beside the text."""
    return config.file or (home / CONFIG_NAME if home else user_config_file())


def allow(file: Path, word: str, suggestion: str | None = None) -> None:
    """Allow a word, or only one pair. Pass each `word_key`. The file need not exist yet."""
    with suppress(OSError):  # The write then fails, and says why.
        file.parent.mkdir(parents=True, exist_ok=True)
    with locked(file):
        write_atomically(
            file, with_allowed(read_config_text(file), file, word, suggestion).encode()
        )


def with_allowed(text: str, file: Path, word: str, suggestion: str | None) -> str:
    key, item = ("allow-pairs", [word, suggestion]) if suggestion else ("allow-words", word)
    mark = "\ufeff" if text.startswith("\ufeff") else ""
    line_end = "\r\n" if "\r\n" in text else "\n"
    try:
        document = tomlkit.parse(text.removeprefix(mark).replace(line_end, "\n"))
    except TOMLKitError as error:
        raise ConfigError(f"{file}: not valid TOML: {error}") from error
    except RecursionError as error:
        raise ConfigError(f"{file}: {TOO_DEEP}") from error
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
