"""Settles a language and a model folder, of which either, both or neither may have been named."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from osimlint.errors import OsimlintError
from osimlint.lexicon.morphology import language_module
from osimlint.model.manifest import default_model_folder, read_manifest
from osimlint.prose.signs import DEFAULT_LANGUAGE


@dataclass(frozen=True)
class ModelChoice:
    language: str
    named_folder: Path | None

    @classmethod
    def of(cls, language: str | None, folder: Path | None) -> Self:
        language = language and language.lower()
        if folder:
            manifest = read_manifest(folder)
            own = manifest.language
            if language not in (None, own):
                raise OsimlintError(f"the model in {folder} is for {own!r}, not {language!r}")
            return cls(own, manifest.folder)
        if language is None:
            return cls(DEFAULT_LANGUAGE, None)
        language_module(language)
        return cls(language, None)

    @property
    def folder(self) -> Path:
        """Looked for only now, because some work needs the language and not its model."""
        return self.named_folder or default_model_folder(self.language)
