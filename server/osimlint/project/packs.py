"""The model that reads each language: its installed pack, or the folder that `model` names."""

from contextlib import suppress
from pathlib import Path

from osimlint.errors import OsimlintError
from osimlint.model.manifest import installed_pack, read_manifest
from osimlint.prose.signs import known_languages


class Packs:
    """As they are at one moment. A language whose pack is not installed has no folder."""

    def __init__(self, model: Path | None = None) -> None:
        self.folders = {
            language: folder
            for language in known_languages()
            if (folder := installed_pack(language))
        }
        if model:
            self.folders[read_manifest(model).language] = model
        self.fingerprint = repr([(code, _fingerprint(at)) for code, at in self.folders.items()])


def _fingerprint(folder: Path) -> str | None:
    with suppress(OsimlintError):  # A damaged pack is an error only for text in its language.
        return read_manifest(folder).fingerprint
    return None
