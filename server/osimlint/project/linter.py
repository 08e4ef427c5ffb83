"""The one path from documents to findings, which every front end takes."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import groupby, islice
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Unpack

from osimlint.detect.manifest import default_model_folder
from osimlint.project.cache import Cache
from osimlint.project.config import Config, ConfigFinder
from osimlint.project.document import Document
from osimlint.project.file_types import type_of_named_file
from osimlint.project.finding import Finding
from osimlint.project.remembered import RememberedFindings
from osimlint.project.settings import Settings
from osimlint.prose.formats import format_named
from osimlint.prose.source import load_source

if TYPE_CHECKING:
    from osimlint.detect.detector import Detector, Scan

# How many documents may wait in memory behind one that is still being read.
_QUEUE = 256


class Check:
    """A document that is being read a little at a time, as an editor needs."""

    def __init__(self, document: Document, scan: Scan) -> None:
        self.document = document
        self.scan = scan
        self._place: tuple[int, tuple[int, int] | None] | None = None

    @property
    def characters(self) -> int:
        return self.scan.characters

    @property
    def unread(self) -> int:
        return self.scan.unread

    def advance(self, offset: int, characters: int) -> None:
        """Read about that many unread characters, nearest to a source offset."""
        if self.unread <= characters:  # Then the order is of no matter, and locating is slow.
            self.scan.advance(0, 0, characters)
            return
        if self._place is None or self._place[0] != offset:
            self._place = offset, self.document.locate(offset)
        if place := self._place[1]:
            self.scan.advance(*place, characters)

    def findings(self) -> list[Finding]:
        """The findings in what has been read so far."""
        return self.document.findings(self.scan.alarms(self.document.config.sensitivity))

    def explain(self, finding: Finding) -> str | None:
        """Why the word was flagged, in a writer's terms."""
        place = self.document.locate(finding.start)
        explanation = place and self.scan.explain(*place, self.document.config.sensitivity)
        return explanation.summary if explanation else None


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
        return self._check_one(Document(load_source(path).text, format, config, path))

    def check_documents(
        self,
        documents: Iterable[Document],
        on_error: Callable[[Document, Exception], None] | None = None,
        progress: Callable[[int], None] | None = None,
    ) -> Iterator[tuple[Document, list[Finding]]]:
        """Check many documents on all cores, and yield them in order.

        One that cannot be parsed goes to `on_error`, if given, and the others are still checked.
        """
        for model, group in groupby(documents, lambda document: _model(document.config)):
            memory = RememberedFindings(self._cache, model) if self._cache else None
            recalled = _recall(group, memory, on_error)
            for first, known in recalled:
                if known is not None:
                    yield first, first.to_report(known)
                    continue
                for document, placed in self._read(first, recalled, memory, progress):
                    yield document, document.to_report(placed)

    def start(self, document: Document) -> Check:
        """Parse the document and read none of it yet. Passages seen before count as read."""
        blocks = [block.text for block in document.prose.blocks]
        return Check(document, self.detector(document.config).scan(blocks))

    def detector(self, config: Config) -> Detector:
        folder = _model(config)
        if folder not in self._detectors:
            from osimlint.detect.detector import Detector

            self._detectors[folder] = Detector(folder, threads=self._threads, store=self._cache)
        return self._detectors[folder]

    def _check_one(self, document: Document) -> list[Finding]:
        [(_, findings)] = self.check_documents([document])
        return findings

    def _read(
        self,
        first: Document,
        following: Iterator[tuple[Document, list[Finding] | None]],
        memory: RememberedFindings | None,
        progress: Callable[[int], None] | None,
    ) -> Iterator[tuple[Document, list[Finding]]]:
        """Run the detector on a document and on some that follow, passing the known ones by."""
        queue: deque[tuple[Document, list[Finding] | None]] = deque([(first, None)])

        def scans() -> Iterator[Scan]:
            yield self.start(first).scan
            for document, known in islice(following, _QUEUE):
                queue.append((document, known))
                if known is None:
                    yield self.start(document).scan

        for scan in self.detector(first.config).finish(scans(), progress):
            document, known = queue.popleft()
            while known is not None:
                yield document, known
                document, known = queue.popleft()
            placed = document.placed(scan.alarms(document.config.sensitivity))
            if memory:
                memory.put(document, placed)
            yield document, placed
        yield from ((document, known or []) for document, known in queue)


def _recall(
    documents: Iterable[Document],
    memory: RememberedFindings | None,
    on_error: Callable[[Document, Exception], None] | None,
) -> Iterator[tuple[Document, list[Finding] | None]]:
    """Each document that can be parsed, with its findings if they are known without a model."""
    for document in documents:
        try:
            known = memory.get(document) if memory else None
            if known is None and not document.prose.blocks:
                known = []
        except Exception as error:
            if on_error is None:
                raise
            on_error(document, error)
        else:
            yield document, known


def _model(config: Config) -> Path:
    return config.model or _shipped_model()


def _as_table(settings: Settings) -> dict[str, object]:
    return {key.replace("_", "-"): value for key, value in settings.items()}


_shipped_model = lru_cache(default_model_folder)
_shared_linter = Linter()
_shared_lock = Lock()


def check(text: str, *, file_type: str = "text", **settings: Unpack[Settings]) -> list[Finding]:
    """The findings in a text. The models stay loaded, and any thread may call this."""
    with _shared_lock:
        return _shared_linter.check(text, file_type=file_type, **settings)
