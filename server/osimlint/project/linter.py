"""The one path from documents to findings, which every front end takes."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from osimlint.detect.manifest import default_model_folder
from osimlint.project.config import Config
from osimlint.project.document import Document
from osimlint.project.finding import Finding
from osimlint.prose.formats import format_named

if TYPE_CHECKING:
    from osimlint.detect.detector import Detector, Scan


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

    def __init__(self, *, threads: int | None = None) -> None:
        self._threads = threads
        self._detectors: dict[Path, Detector] = {}

    def check(
        self, text: str, file_type: str = "text", config: Config | None = None
    ) -> list[Finding]:
        check = self.start(Document(text, format_named(file_type), config or Config()))
        list(self.detector(check.document.config).finish([check.scan]))
        return check.findings()

    def start(self, document: Document) -> Check:
        """Parse the document and read none of it yet. Passages seen before count as read."""
        blocks = [block.text for block in document.prose.blocks]
        return Check(document, self.detector(document.config).scan(blocks))

    def detector(self, config: Config) -> Detector:
        folder = config.model or default_model_folder()
        if folder not in self._detectors:
            from osimlint.detect.detector import Detector

            self._detectors[folder] = Detector(folder, threads=self._threads)
        return self._detectors[folder]
