"""The one path from documents to findings, which every front end takes."""

import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import groupby, islice
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple, Unpack

from osimlint.engine.cache import Cache
from osimlint.engine.cached_findings import CachedFindings
from osimlint.engine.check import Check
from osimlint.engine.document import Document
from osimlint.engine.finding import Finding
from osimlint.engine.fixes import with_fixes_checked
from osimlint.languages.profile import DEFAULT_LANGUAGE, OTHER_LANGUAGE
from osimlint.model.packs import MissingPackError, Packs, how_to_install, unchecked_hint
from osimlint.project.config import Config, ConfigFinder
from osimlint.project.file_types import type_of_named_file
from osimlint.project.settings import Settings
from osimlint.project.sources import load_source
from osimlint.prose.formats import format_named

if TYPE_CHECKING:
    from threadpoolctl import ThreadpoolController

    from osimlint.detect.detector import Detector, Scan

# How many documents may wait in memory behind one that is still being read.
_QUEUE = 256


class _Job(NamedTuple):
    document: Document
    known: list[Finding] | None
    """Its findings, if they need no model."""
    models: dict[str, Path]
    memory: CachedFindings | None


class Linter:
    """Keeps the models loaded, from their first use on. Drive it from one thread at a time."""

    def __init__(self, *, threads: int | None = None, cache: Cache | None = None) -> None:
        self._threads = threads
        self._cache = cache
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
        source = load_source(path)
        return self._check_one(Document(source.text, format, config, path, source.headings))

    def check_documents(
        self,
        documents: Iterable[Document],
        on_error: Callable[[Document, Exception], None] | None = None,
        progress: Callable[[int], None] | None = None,
    ) -> Iterator[tuple[Document, list[Finding]]]:
        """Check many documents on all cores, and yield them in order.

        One that cannot be parsed, or is set to a language whose pack is missing, goes to
        `on_error`, if given, and the others are still checked.
        """
        models: list[Path] = []

        def models_in_use(job: _Job) -> list[Path]:
            nonlocal models
            if job.known is None:
                models = list(job.models.values())
            return models

        for _, jobs in groupby(self._jobs(documents, on_error), models_in_use):
            for first in jobs:
                for document, placed in self._read(first, jobs, progress):
                    yield document, document.to_report(placed)

    def start(self, document: Document) -> Check:
        """Parse the document and read none of it yet. Passages seen before count as read."""
        return self._start(document, _models(document, self._packs(document.config.model)))

    def save(self) -> None:
        """Write what has been read so far to the cache."""
        for detector in self._detectors.values():
            detector.save()
        if self._cache:
            self._cache.save()

    def _start(self, document: Document, models: dict[str, Path]) -> Check:
        return Check(document, {code: self._detector(folder) for code, folder in models.items()})

    def _packs(self, model: Path | None) -> Packs:
        """Also forgets a model that has changed, as one may under a running server."""
        packs = Packs(model)
        for folder, fingerprint in packs.fingerprints.items():
            if folder in self._detectors and self._detectors[folder].fingerprint != fingerprint:
                del self._detectors[folder]
        return packs

    def _detector(self, folder: Path) -> Detector:
        if folder not in self._detectors:
            from osimlint.detect.detector import Detector

            self._detectors[folder] = Detector(folder, threads=self._threads, store=self._cache)
        return self._detectors[folder]

    def _check_one(self, document: Document) -> list[Finding]:
        # The matrices are so small that BLAS's threads would only take the cores from ours.
        with _thread_pools().limit(limits=1, user_api="blas"):
            [(_, findings)] = self.check_documents([document])
        for language in set(document.unchecked) - {OTHER_LANGUAGE}:
            warnings.warn(unchecked_hint(language), stacklevel=1)  # From here, it shows only once.
        return findings

    def _jobs(
        self, documents: Iterable[Document], on_error: Callable[[Document, Exception], None] | None
    ) -> Iterator[_Job]:
        packs_with = cache(self._packs)
        for document in documents:
            try:
                packs = packs_with(document.config.model)
                memory = CachedFindings(self._cache, packs) if self._cache else None
                known = memory.get(document) if memory else None
                models = _models(document, packs) if known is None else {}
                if known is None and not models:
                    known = with_fixes_checked(document, document.placed(()))
            except Exception as error:
                if on_error is None:
                    raise
                on_error(document, error)
            else:
                yield _Job(document, known, models, memory)

    def _read(
        self, first: _Job, following: Iterator[_Job], progress: Callable[[int], None] | None
    ) -> Iterator[tuple[Document, list[Finding]]]:
        """Settle a job and, if it keeps one model busy, some that follow."""
        if first.known is not None:
            yield first.document, first.known
            return
        check = self._start(first.document, first.models)
        if len(check.parts) > 1:
            check.finish(progress)
            yield _finished(first, check)
            return
        [(language, part)] = check.parts.items()
        queue: deque[tuple[_Job, Check | None]] = deque([(first, check)])

        def scans() -> Iterator[Scan]:
            yield part.scan
            for job in islice(following, _QUEUE):
                started = self._start(job.document, job.models) if job.known is None else None
                queue.append((job, started))
                if started:
                    yield started.parts[language].scan

        for _ in part.detector.finish(scans(), progress):
            job, started = queue.popleft()
            while started is None:
                yield job.document, job.known or []
                job, started = queue.popleft()
            yield _finished(job, started)
        yield from ((job.document, job.known or []) for job, _ in queue)


@cache
def _thread_pools() -> ThreadpoolController:
    import numpy  # noqa: F401  The controller finds only what is loaded.
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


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


def _finished(job: _Job, check: Check) -> tuple[Document, list[Finding]]:
    placed = check.placed()
    if job.memory:
        job.memory.put(job.document, placed)
    return job.document, placed


def _as_table(settings: Settings) -> dict[str, object]:
    return {key.replace("_", "-"): value for key, value in settings.items()}


_shared_linter = Linter()
_shared_lock = Lock()


def check(text: str, *, file_type: str = "text", **settings: Unpack[Settings]) -> list[Finding]:
    """The findings in a text. The models stay loaded, and any thread may call this."""
    with _shared_lock:
        return _shared_linter.check(text, file_type=file_type, **settings)
