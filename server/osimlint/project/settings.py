"""The keys of the configuration, and what each may hold."""

import os
import re
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any, TypedDict

from osimlint.codes import CODES, SENSITIVITIES, Code, Sensitivity
from osimlint.errors import OsimlintError
from osimlint.languages.profile import known_languages
from osimlint.model.packs import find_model
from osimlint.prose.block import normalise
from osimlint.prose.formats import FORMATS, Format

AUTOMATIC = "auto"
TOO_DEEP = "its tables or lists are nested too deeply"
LANGUAGE_CHOICES = (AUTOMATIC, *known_languages())
DEFAULT_FILE_TYPES = frozenset(format.name for format in FORMATS if format.on_by_default)
_FILE_TYPES = {format.name: format for format in FORMATS}


class ConfigError(OsimlintError):
    """A configuration that cannot be used."""


class Settings(TypedDict, total=False):
    """The keys that bear on a single text, as the Python API spells them."""

    sensitivity: Sensitivity
    codes: Collection[Code]
    allow_words: Collection[str]
    allow_pairs: Collection[tuple[str, str]]
    confusions: Collection[tuple[str, str]]
    ignore_patterns: Collection[str]
    language: str
    model: str | Path


def parse_settings(table: Mapping[str, object], origin: str, folder: Path) -> dict[str, Any]:
    """Turn what a user wrote in `origin` into fields of `Config`. Paths start from `folder`."""
    parsers: dict[str, Callable[[object], object]] = {
        "sensitivity": lambda value: _one_of(value, SENSITIVITIES),
        "codes": lambda value: _some_of(value, CODES),
        "file-types": _file_types,
        "read-as": _read_as,
        "include": _patterns,
        "exclude": _patterns,
        "allow-words": lambda value: frozenset(map(_word, _list(value))),
        "allow-pairs": lambda value: frozenset(map(_pair, _list(value))),
        "confusions": lambda value: tuple(map(_confusion, _list(value))),
        "ignore-patterns": lambda value: tuple(map(_expression, _list(value))),
        "language": _language,
        "model": lambda value: _model(folder / _path(value)),
    }
    fields = {}
    for key, value in table.items():
        if key not in parsers:
            raise ConfigError(
                f"{origin}: unknown key {key!r}; did you mean {_nearest(key, parsers)!r}?"
            )
        try:
            fields[key.replace("-", "_")] = parsers[key](value)
        except RecursionError as error:
            raise ConfigError(f"{origin}: {key}: {TOO_DEEP}") from error
        except (ValueError, OsimlintError) as error:
            raise ConfigError(f"{origin}: {key}: {error}") from error
    _refuse_unused_model(fields, origin)
    return fields


def _refuse_unused_model(fields: Mapping[str, Any], origin: str) -> None:
    if "model" in fields and (language := fields.get("language")) in known_languages():
        its_language = find_model(fields["model"]).language
        if its_language != language:
            raise ConfigError(
                f"{origin}: language is {language!r}, but the model in {fields['model']} is for "
                f"{its_language!r}, and would never be used"
            )


def _nearest(wrong: str, choices: Collection[str]) -> str:
    from difflib import get_close_matches

    return get_close_matches(wrong.lower(), choices, n=1, cutoff=0)[0]


def _string(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"expected a string, not {value!r}")
    return value


def _path(value: object) -> str:
    # Unlike pathlib's, this leaves an unknown ~user as it is, to be reported as a missing folder.
    return os.path.expanduser(value if isinstance(value, Path) else _string(value))  # noqa: PTH111


def _list(value: object) -> Collection[object]:
    if not isinstance(value, list | tuple | set | frozenset):
        raise ValueError(f"expected a list, such as [{value!r}]")
    return value


def _one_of(value: object, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        nearest = _nearest(str(value), choices)
        raise ValueError(f"{value!r} is not one of {', '.join(choices)}; did you mean {nearest!r}?")
    return value


def _some_of(value: object, choices: Collection[str]) -> frozenset[str]:
    if not (chosen := _list(value)):
        raise ValueError(f"an empty list would check nothing; choose from {', '.join(choices)}")
    return frozenset(_one_of(item, choices) for item in chosen)


def _model(folder: Path) -> Path:
    find_model(folder)
    return folder


def _file_types(value: object) -> frozenset[str]:
    chosen = _some_of(value, ["default", *_FILE_TYPES])
    return chosen - {"default"} | DEFAULT_FILE_TYPES if "default" in chosen else chosen


def _read_as(value: object) -> tuple[tuple[str, Format], ...]:
    if not isinstance(value, dict):
        raise ValueError(f'expected a table, such as {{ "*.txt" = "rst" }}, not {value!r}')
    formats = [_FILE_TYPES[_one_of(name, _FILE_TYPES)] for name in value.values()]
    return tuple(zip(_patterns(list(value)), formats, strict=True))


def _language(value: object) -> str | tuple[tuple[str, str], ...]:
    if not isinstance(value, dict):
        return _one_of(value, LANGUAGE_CHOICES)
    languages = [_one_of(code, LANGUAGE_CHOICES) for code in value.values()]
    return tuple(zip(_patterns(list(value)), languages, strict=True))


def _patterns(value: object) -> tuple[str, ...]:
    from osimlint.project.patterns import compile_patterns

    # Git gives "./docs" no meaning, but whoever writes it means "/docs".
    written = map(_string, _list(value))
    patterns = tuple(item[1:] if item.startswith("./") else item for item in written)
    compile_patterns(patterns)
    return patterns


def _word(value: object) -> str:
    word = normalise(_string(value))  # Its case is kept, as each language lowers it its own way.
    if not word or "," in word:
        raise ValueError(f"expected one word or phrase, not {value!r}")
    return word


def _confusion(value: object) -> tuple[str, str]:
    wrong, right = _pair(value)
    if wrong == right:
        raise ValueError(f"{wrong!r} is given as both wrong and right")
    return wrong, right


def _expression(value: object) -> re.Pattern[str]:
    try:
        return re.compile(_string(value), re.MULTILINE)
    except (re.PatternError, OverflowError) as error:
        raise ValueError(f"{value!r} is not a regular expression: {error}") from error


def _pair(value: object) -> tuple[str, str]:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError(f'expected pairs such as ["written", "suggested"], not {value!r}')
    return _word(value[0]), _word(value[1])
