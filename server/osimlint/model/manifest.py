"""Says what a model folder is, and whether it is intact, without loading it."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from xxhash import xxh3_64

from osimlint.errors import OsimlintError
from osimlint.model import adaptation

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
    fields = {"format": FORMAT, "language": language, "fingerprint": digest(files), "files": files}
    (folder / FILE).write_bytes(f"{json.dumps(fields, indent=2)}\n".encode())


def read_manifest(folder: Path) -> Manifest:
    try:
        fields = json.loads((folder / FILE).read_bytes())
        if fields["format"] > FORMAT:
            raise OsimlintError(
                f"the model in {folder} has format {fields['format']}, and this release reads "
                f"up to format {FORMAT}; upgrade osimlint"
            )
        language, fingerprint = str(fields["language"]), str(fields["fingerprint"])
        if fields["format"] < FORMAT:
            # Its stored fingerprint says nothing of later changes.
            states = digest([str(folder.resolve()), _file_states(folder)])
            return Manifest(language, states, folder, None, None)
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


def _file_states(folder: Path) -> list[tuple[str, int, int]]:
    return [
        (each.name, each.stat().st_size, each.stat().st_mtime_ns) for each in data_files(folder)
    ]


def data_files(folder: Path) -> list[Path]:
    files = (file for file in sorted(folder.iterdir()) if file.is_file())
    return [file for file in files if file.name != FILE and file.suffix not in _NOT_DATA]


def _checksum(file: Path) -> str:
    with file.open("rb") as data:
        return hashlib.file_digest(data, xxh3_64).hexdigest()


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:32]
