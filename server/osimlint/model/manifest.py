"""Finds a model folder and says what it is, without loading it."""

import hashlib
import json
import os
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from osimlint.errors import OsimlintError
from osimlint.prose.signs import DEFAULT_LANGUAGE, known_languages, signs_of

FORMAT = 2  # It may have a looker, which a release that reads only 1 would pass over.
FILE = "manifest.json"
_NOT_DATA = (".md", ".py", ".toml")  # The model card, and what makes the folder a package.


@dataclass(frozen=True)
class Manifest:
    language: str
    fingerprint: str


class MissingPackError(OsimlintError):
    """A language was asked for by name, and its pack is not installed."""


def installed_pack(language: str) -> Path | None:
    package = find_spec(f"osimlint_{language}")
    return Path(package.origin).parent if package and package.origin else None


def default_model_folder(language: str = DEFAULT_LANGUAGE) -> Path:
    if language not in known_languages():
        known = ", ".join(known_languages())
        raise OsimlintError(f"there is no language {language!r}; the languages are {known}")
    if folder := installed_pack(language):
        return folder
    raise MissingPackError(how_to_install(language))


def how_to_install(language: str) -> str:
    name, folder = signs_of(language).name, f"./models/{language}"
    if language == DEFAULT_LANGUAGE:
        return f"the {name} model is missing; reinstall osimlint"
    advice = f"the {name} pack is not installed; in a clone of osimlint, run: pip install {folder}"
    if os.environ.get("PRE_COMMIT"):  # A hook has an environment of its own.
        return f"{advice} (for the hook, set additional_dependencies: [{folder}])"
    return advice


def unchecked_hint(language: str) -> str:
    if language not in known_languages():
        return "text in another language is not checked"
    return f"{signs_of(language).name} text is not checked, as {how_to_install(language)}"


def read_manifest(folder: Path) -> Manifest:
    try:
        fields = json.loads((folder / FILE).read_bytes())
        if fields["format"] > FORMAT:
            raise OsimlintError(
                f"the model in {folder} has format {fields['format']}, and this release reads "
                f"up to format {FORMAT}; upgrade osimlint"
            )
        return Manifest(str(fields["language"]), str(fields["fingerprint"]))
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise OsimlintError(
            f"{folder} is not a model folder, as it has no readable {FILE}; "
            "`osimlint train` builds one"
        ) from error


def write_manifest(folder: Path, language: str) -> None:
    """Mark the folder as a complete model, with a fingerprint of its data for the caches."""
    digest = hashlib.sha256()
    for file in sorted(folder.iterdir()):
        if file.is_file() and file.name != FILE and file.suffix not in _NOT_DATA:
            digest.update(file.read_bytes())
    fields = {"format": FORMAT, "language": language, "fingerprint": digest.hexdigest()[:32]}
    (folder / FILE).write_text(json.dumps(fields, indent=2) + "\n", encoding="utf-8")
