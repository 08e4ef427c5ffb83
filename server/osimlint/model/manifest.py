"""Finds a model folder and says what it is, without loading it."""

import hashlib
import json
import os
from dataclasses import dataclass, replace
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

from xxhash import xxh3_64

from osimlint.errors import OsimlintError
from osimlint.model import adaptation
from osimlint.prose.signs import DEFAULT_LANGUAGE, known_languages, signs_of

FORMAT = 3
FILE = "manifest.json"
_NOT_DATA = (".md", ".py", ".toml", ".args")  # The model card, its recipe, and its packaging.


@dataclass(frozen=True)
class Manifest:
    language: str
    fingerprint: str
    """Differs wherever the findings may."""
    folder: Path
    checksums: dict[str, str] | None
    """By file name. Formats 1 and 2 have none."""
    adaptation: Path | None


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


def read_manifest(path: Path) -> Manifest:
    """`path` is a model folder, or a file that adapts one."""
    return _read_adaptation(path) if path.is_file() else _read_folder(path)


def verify(manifest: Manifest) -> None:
    """This reads every file, so it is left until the model is needed."""
    for name, checksum in (manifest.checksums or {}).items():
        if _checksum(manifest.folder / name) != checksum:
            raise damaged(manifest.folder, f"{name} has changed")


def damaged(folder: Path, cause: object) -> OsimlintError:
    return OsimlintError(f"the model in {folder} is damaged ({cause}); reinstall or retrain it")


def write_manifest(folder: Path, language: str) -> None:
    """Mark the folder as a complete model, with what shows later that it is intact."""
    files = {
        file.name: {"size": file.stat().st_size, "xxh3": _checksum(file)}
        for file in data_files(folder)
    }
    fields = {"format": FORMAT, "language": language, "fingerprint": _digest(files), "files": files}
    (folder / FILE).write_bytes(f"{json.dumps(fields, indent=2)}\n".encode())


def _read_folder(folder: Path) -> Manifest:
    try:
        fields = json.loads((folder / FILE).read_bytes())
        if fields["format"] > FORMAT:
            raise OsimlintError(
                f"the model in {folder} has format {fields['format']}, and this release reads "
                f"up to format {FORMAT}; upgrade osimlint"
            )
        language, fingerprint = str(fields["language"]), str(fields["fingerprint"])
        if fields["format"] < FORMAT:
            return Manifest(language, _old_fingerprint(folder, language), folder, None, None)
        files = {name: (each["size"], each["xxh3"]) for name, each in dict(fields["files"]).items()}
    except (OSError, ValueError, KeyError, TypeError, RecursionError) as error:
        raise OsimlintError(
            f"{folder} is not a model folder, as it has no readable {FILE}; "
            "`osimlint train` builds one"
        ) from error
    for name, (size, _) in files.items():
        if not (folder / name).is_file() or (folder / name).stat().st_size != size:
            raise damaged(folder, f"{name} is missing or has the wrong size")
    checksums = {name: checksum for name, (_, checksum) in files.items()}
    own = folder / adaptation.FILE if adaptation.FILE in files else None
    return Manifest(language, fingerprint, folder, checksums, own)


def _read_adaptation(file: Path) -> Manifest:
    status = file.stat()
    language, model, digest = _adaptation_header(file, status.st_size, status.st_mtime_ns)
    base = _read_folder(model or default_model_folder(language))
    return replace(base, fingerprint=_digest([base.fingerprint, digest]), adaptation=file)


@lru_cache(maxsize=16)
def _adaptation_header(file: Path, *_version: int) -> tuple[str, Path | None, str]:
    """Cached, since an editor asks at every edit."""
    try:
        loaded = adaptation.Adaptation.load(file)
    except (OSError, ValueError, KeyError, TypeError, RecursionError) as error:
        raise OsimlintError(
            f"{file} is neither a model folder nor a file from `osimlint train adapt` ({error})"
        ) from error
    return loaded.language, loaded.model, _digest(loaded.support)


def _old_fingerprint(folder: Path, language: str) -> str:
    """The stored one says nothing of later changes, or of the pack that lends it parts."""
    states = [
        (file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in data_files(folder)
    ]
    pack = installed_pack(language)
    return _digest([str(folder.resolve()), states, pack and (pack / FILE).read_text("utf-8")])


def data_files(folder: Path) -> list[Path]:
    files = (file for file in sorted(folder.iterdir()) if file.is_file())
    return [file for file in files if file.name != FILE and file.suffix not in _NOT_DATA]


def _checksum(file: Path) -> str:
    with file.open("rb") as data:
        return hashlib.file_digest(data, xxh3_64).hexdigest()


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:32]
