"""The one path from documents to findings, which every front end takes."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple, Unpack

from osimlint.cores import one_blas_thread
from osimlint.engine.cache import Cache
from osimlint.engine.cached_findings import CachedFindings
from osimlint.engine.check import Check
from osimlint.engine.document import Document
from osimlint.engine.finding import Finding
from osimlint.engine.passage_cache import PassageCache
from osimlint.engine.scheduler import Progress, Scheduler, Work
from osimlint.languages.profile import DEFAULT_LANGUAGE, OTHER_LANGUAGE
from osimlint.model.packs import (
    MissingPackError,
    Packs,
    find_model,
    how_to_install,
    lender_of,
    unchecked_hint,
)
from osimlint.project.config import Config, ConfigFinder
from osimlint.project.file_types import type_of_named_file
from osimlint.project.settings import Settings
from osimlint.project.sources import load_source
from osimlint.prose.formats import format_named

if TYPE_CHECKING:
    from osimlint.detect.detector import Detector


class _Job(NamedTuple):
    document: Document
    state: Check | list[Finding]
    """Its check, or its findings if they were cached."""
    cached: CachedFindings | None


class Linter:
    """Keeps the models loaded, from their first use on. Drive it from one thread at a time."""

    def __init__(self, *, threads: int | None = None, cache: Cache | None = None) -> None:
        self._cache = cache
        self._passages = PassageCache(cache)
        self._scheduler = Scheduler(threads, self._passages)
        self._detectors: dict[Path, Detector] = {}

    def check(
        self, text: str, *, file_type: str = "text", **settings: Unpack[Settings]
    ) -> list[Finding]:
        """The findings in a text. No configuration file has a say."""
        config = Config().with_settings(_as_table(settings), "check()", Path())
        return self._check_one(Document(text, format_named(file_type), config))

    def check_file(
        self, path: str | Path, *, file_type: str | None = None, **settings: Unpack[Settings]
    ) -> list[Finding]:
        """The findings in a file, under its project's configuration and baseline."""
        path = Path(path)
        config = ConfigFinder(_as_table(settings), "check_file()").for_path(path)
        format = format_named(file_type) if file_type else type_of_named_file(path, config)
        return self._check_one(Document.of(load_source(path), format, config, path))

    def check_documents(
        self,
        documents: Iterable[Document],
        on_error: Callable[[Document, Exception], None] | None = None,
        progress: Progress | None = None,
    ) -> Iterator[tuple[Document, list[Finding]]]:
        """Check many documents on all cores, and yield them in order.

        One that cannot be parsed, or is set to a language whose pack is missing, goes to
        `on_error`, if given, and the others are still checked.
        """
        for document, state, cached in self._scheduler.run(
            self._jobs(documents, on_error), progress
        ):
            placed = state.placed() if isinstance(state, Check) else state
            if cached and isinstance(state, Check) and state.parts:
                cached.put(document, placed)
            yield document, document.to_report(placed)

    def start(self, document: Document) -> Check:
        """Parse the document and read none of it yet. Passages seen before count as read."""
        return self._start(document, _models(document, self._packs(document.config.model)))

    def read(self, work: Iterable[Work]) -> None:
        """Do all or some of a check's work."""
        list(self._scheduler.run([(None, work)]))

    def save(self) -> None:
        """Write what has been read so far to the cache."""
        if self._cache:
            self._cache.save()

    def _start(self, document: Document, models: dict[str, Path]) -> Check:
        check = Check(document, {code: self._detector(folder) for code, folder in models.items()})
        for part in check.parts.values():
            self._passages.fill(part.scan)
        return check

    def _packs(self, model: Path | None) -> Packs:
        """Also forgets a model that has changed, as one may under a running server."""
        packs = Packs(model)
        for folder, fingerprint in packs.fingerprints.items():
            if folder in self._detectors and self._detectors[folder].fingerprint != fingerprint:
                del self._detectors[folder]
        return packs

    def _detector(self, folder: Path) -> Detector:
        if folder not in self._detectors:
            from osimlint.model.tokenizers import Tokenizers

            manifest = find_model(folder)
            # They load on another core, while this one imports NumPy and ONNX Runtime.
            tokenizers = Tokenizers(manifest.folder, lender_of(manifest).folder)
            from osimlint.detect.detector import Detector

            self._detectors[folder] = Detector(folder, tokenizers)
        return self._detectors[folder]

    def _check_one(self, document: Document) -> list[Finding]:
        with one_blas_thread():
            [(_, findings)] = self.check_documents([document])
        for language in set(document.unchecked) - {OTHER_LANGUAGE}:
            warnings.warn(unchecked_hint(language), stacklevel=1)  # From here, it shows only once.
        return findings

    def _jobs(
        self, documents: Iterable[Document], on_error: Callable[[Document, Exception], None] | None
    ) -> Iterator[tuple[_Job, list[Work]]]:
        packs_with = cache(self._packs)
        for document in documents:
            try:
                packs = packs_with(document.config.model)
                cached = CachedFindings(self._cache, packs) if self._cache else None
                known = cached.get(document) if cached else None
                models = _models(document, packs) if known is None else {}
            except Exception as error:
                if on_error is None:
                    raise
                on_error(document, error)
                continue
            if known is None:
                check = self._start(document, models)
                yield _Job(document, check, cached), check.work()
            else:
                yield _Job(document, known, cached), []


def _models(document: Document, packs: Packs) -> dict[str, Path]:
    """Those that the document needs. It is told of the languages that have none."""
    named = document.named_language
    languages = sorted({named} if named else {*document.languages, *document.detected_languages})
    document.unchecked = tuple(code for code in languages if code not in packs.folders)
    for language in document.unchecked:
        if language in (named, DEFAULT_LANGUAGE):
            raise MissingPackError(how_to_install(language))
    if not document.prose.blocks:
        return {}
    return {code: packs.folders[code] for code in languages if code in packs.folders}


def _as_table(settings: Settings) -> dict[str, object]:
    return {key.replace("_", "-"): value for key, value in settings.items()}


_shared_linter = Linter()
_shared_lock = Lock()


def check(text: str, *, file_type: str = "text", **settings: Unpack[Settings]) -> list[Finding]:
    """The findings in a text. The models stay loaded, and any thread may call this."""
    with _shared_lock:
        return _shared_linter.check(text, file_type=file_type, **settings)
