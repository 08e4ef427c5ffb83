"""Finds the model for a language: its installed pack, or a folder or adaptation that was named."""

import os
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from time import time
from typing import Self

from osimlint.errors import OsimlintError
from osimlint.languages.profile import DEFAULT_LANGUAGE, known_languages, profile_of
from osimlint.model.adaptation import Adaptation
from osimlint.model.manifest import Manifest, digest, read_manifest

_INSTALL_SECONDS = 15  # Between one file and the next.


class MissingPackError(OsimlintError):
    """A language was asked for by name, and its pack is not installed."""


def installed_pack(language: str) -> Path | None:
    package = find_spec(f"osimlint_{language}")
    return Path(package.origin).parent if package and package.origin else None


def pack_folder(language: str = DEFAULT_LANGUAGE) -> Path:
    if language in known_languages() and (folder := installed_pack(language)):
        return folder
    raise MissingPackError(how_to_install(language))


def find_model(path: Path) -> Manifest:
    """`path` is a model folder, or a file that adapts one."""
    if path.is_file():
        status = path.stat()
        language, folder, support = _adaptation_header(path, status.st_size, status.st_mtime_ns)
        base = _find_folder(folder or pack_folder(language))
        return replace(base, fingerprint=digest([base.fingerprint, support]), adaptation=path)
    return _find_folder(path)


def lender_of(manifest: Manifest) -> Manifest:
    """The model whose language model, error model and scorers serve this one: usually itself."""
    if manifest.checksums is not None:
        return manifest
    return find_model(pack_folder(manifest.language))


def _find_folder(folder: Path) -> Manifest:
    manifest = read_manifest(folder)
    if manifest.checksums is None and (pack := installed_pack(manifest.language)):
        # The pack lends parts to a folder of format 1 or 2.
        lent = read_manifest(pack).fingerprint
        return replace(manifest, fingerprint=digest([manifest.fingerprint, lent]))
    return manifest


@dataclass(frozen=True)
class ModelChoice:
    """A language and a model, of which either, both or neither may have been named."""

    language: str
    named_folder: Path | None = None

    @classmethod
    def of(cls, language: str | None, path: Path | None) -> Self:
        language = language and language.lower()
        if not path:
            profile_of(language := language or DEFAULT_LANGUAGE)
            return cls(language)
        model = find_model(path)
        if language not in (None, model.language):
            raise OsimlintError(f"the model in {path} is for {model.language!r}, not {language!r}")
        return cls(model.language, model.folder)

    @property
    def folder(self) -> Path:
        """Looked for only now, because some work needs the language and not its model."""
        return self.named_folder or pack_folder(self.language)


class Packs:
    """Each language's model at one moment. A language whose pack is not installed has none."""

    def __init__(self, model: Path | None = None) -> None:
        self.folders = {code: at for code in known_languages() if (at := installed_pack(code))}
        if model:
            self.folders[find_model(model).language] = model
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


def how_to_install(language: str) -> str:
    name, folder = profile_of(language).name, f"./models/{language}"
    if language == DEFAULT_LANGUAGE:
        return f"the {name} model is missing; reinstall osimlint"
    advice = f"the {name} pack is not installed; in a clone of osimlint, run: pip install {folder}"
    if os.environ.get("PRE_COMMIT"):  # A hook has an environment of its own.
        return f"{advice} (for the hook, set additional_dependencies: [{folder}])"
    return advice


def unchecked_hint(language: str) -> str:
    if language not in known_languages():
        return "text in another language is not checked"
    return f"{profile_of(language).name} text is not checked, as {how_to_install(language)}"


@lru_cache(maxsize=16)
def _adaptation_header(file: Path, *_version: int) -> tuple[str, Path | None, str]:
    """Cached, since an editor asks at every edit."""
    try:
        loaded = Adaptation.load(file)
    except (OSError, ValueError, KeyError, TypeError, RecursionError) as error:
        raise OsimlintError(
            f"{file} is neither a model folder nor a file from `osimlint train adapt` ({error})"
        ) from error
    return loaded.language, loaded.model, digest(loaded.support)


def _fingerprint(path: Path) -> str | None:
    with suppress(OsimlintError):  # A damaged pack is an error only for text in its language.
        return find_model(path).fingerprint
    return None
