"""Finds a model folder and says what it is, without loading it."""

import hashlib
import json
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from osimlint.errors import OsimlintError

FORMAT = 1
FILE = "manifest.json"


@dataclass(frozen=True)
class Manifest:
    language: str
    fingerprint: str


def default_model_folder(language: str = "en") -> Path:
    package = find_spec(f"osimlint_{language}") if language.isalpha() else None
    if package is None or package.origin is None:
        raise OsimlintError(f"no model is installed for the language {language!r}")
    return Path(package.origin).parent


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
        if file.is_file() and file.name != FILE and file.suffix not in (".md", ".py"):
            digest.update(file.read_bytes())
    fields = {"format": FORMAT, "language": language, "fingerprint": digest.hexdigest()[:32]}
    (folder / FILE).write_text(json.dumps(fields, indent=2) + "\n", encoding="utf-8")
