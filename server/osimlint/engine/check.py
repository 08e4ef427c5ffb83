"""A document on its way through the detector of each language that it holds."""

import heapq
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from osimlint.codes import LISTED
from osimlint.detect.detection import Detection
from osimlint.engine.document import Document
from osimlint.engine.finding import Finding
from osimlint.engine.fixes import with_fixes_checked
from osimlint.engine.scheduler import Work

if TYPE_CHECKING:
    from osimlint.detect.detector import Detector
    from osimlint.detect.explanation import Explanation
    from osimlint.detect.scan import Scan
    from osimlint.prose.passages import Passage


class Part(NamedTuple):
    """The blocks of one language, which its detector takes for a whole document."""

    blocks: list[int]
    scan: Scan


class Check:
    """It has findings while it is only partly read, as an editor needs."""

    def __init__(self, document: Document, detectors: Mapping[str, Detector]) -> None:
        self.document = document
        self.parts: dict[str, Part] = {}
        blocks = document.prose.blocks
        for language, detector in detectors.items():
            from osimlint.detect.scan import Scan

            numbers = [at for at, each in enumerate(document.languages) if each == language]
            texts = [blocks[number].text for number in numbers]
            self.parts[language] = Part(numbers, Scan(detector, texts))
        self._place: tuple[int, tuple[int, int]] | None = None

    @property
    def characters(self) -> int:
        return sum(part.scan.characters for part in self.parts.values())

    @property
    def unread(self) -> int:
        return sum(part.scan.unread for part in self.parts.values())

    def work(self) -> list[Work]:
        scans = (part.scan for part in self.parts.values())
        return [(scan, passage) for scan in scans for passage in scan.unread_passages()]

    def work_near(self, offset: int, characters: int) -> list[Work]:
        """About that many unread characters, the nearest to a source offset."""
        if self.unread <= characters:  # Locating is slow.
            return self.work()
        here, within = self._locate(offset)

        def distance(block: int, start: int, passage: Passage) -> tuple[int, int]:
            cursor = (within if block == here else 0) - start
            return abs(block - here), max(passage.first - cursor, cursor - passage.last, 0)

        unread = [
            (distance(blocks[block], start, passage), language, passage)
            for language, (blocks, scan) in self.parts.items()
            for block, start, passage in scan.places
            if scan.scored[passage] is None
        ]
        heapq.heapify(unread)
        chosen: dict[Work, None] = {}
        while unread and characters > 0:
            _, language, passage = heapq.heappop(unread)
            if (work := (self.parts[language].scan, passage)) not in chosen:
                chosen[work] = None
                characters -= len(passage.text)
        return list(chosen)

    def placed(self) -> list[Finding]:
        """The findings in what has been read so far, before the configuration has its say."""
        return with_fixes_checked(self.document, self.document.placed(self._detections()))

    def findings(self) -> list[Finding]:
        return self.document.findings(self._detections())

    def explanation(self, block: int, offset: int) -> Explanation | None:
        """None where no word stands, or no model reads the language."""
        if (part := self.parts.get(self.document.languages[block])) is None:
            return None
        sensitivity = self.document.config.sensitivity
        return part.scan.explain(bisect_left(part.blocks, block), offset, sensitivity)

    def explain(self, finding: Finding) -> str | None:
        """Why the word was flagged, in a writer's terms."""
        place = None if finding.code == LISTED else self.document.locate(finding.start)
        explanation = place and self.explanation(*place)
        return explanation.summary if explanation else None

    def _detections(self) -> Iterator[Detection]:
        for part in self.parts.values():
            for detection in part.scan.detections(self.document.config.sensitivity):
                yield replace(detection, block=part.blocks[detection.block])

    def _locate(self, offset: int) -> tuple[int, int]:
        if self._place is None or self._place[0] != offset:
            self._place = offset, self.document.locate(offset) or (0, 0)
        return self._place[1]
