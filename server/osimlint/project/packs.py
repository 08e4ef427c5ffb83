"""The model that reads each language: its installed pack, or the folder that `model` names."""

from contextlib import suppress
from pathlib import Path
from time import time

from osimlint.errors import OsimlintError
from osimlint.model.manifest import installed_pack, read_manifest
from osimlint.prose.signs import known_languages

_INSTALL_SECONDS = 15  # Between one file and the next.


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
        self.fingerprints = {folder: _fingerprint(folder) for folder in self.folders.values()}
        """None for a model that is damaged."""
        self.fingerprint = repr(
            [(code, self.fingerprints[at]) for code, at in self.folders.items()]
        )

    @property
    def is_being_installed(self) -> bool:
        """Whether a pack is incomplete, and has only just gained a file."""
        for folder, fingerprint in self.fingerprints.items():
            with suppress(OSError):
                if not fingerprint and time() - folder.stat().st_mtime < _INSTALL_SECONDS:
                    return True
        return False


def _fingerprint(folder: Path) -> str | None:
    with suppress(OsimlintError):  # A damaged pack is an error only for text in its language.
        return read_manifest(folder).fingerprint
    return None
