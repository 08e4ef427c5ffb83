"""A document on its way through the detector of each language that it holds."""

from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from osimlint.codes import LISTED
from osimlint.detect.alarm import Alarm
from osimlint.engine.document import Document
from osimlint.engine.finding import Finding
from osimlint.engine.fixes import with_fixes_checked

if TYPE_CHECKING:
    from osimlint.detect.detector import Detector, Scan
    from osimlint.detect.explanation import Explanation


class Part(NamedTuple):
    """The blocks of one language, which its detector takes for a whole document."""

    blocks: list[int]
    detector: Detector
    scan: Scan


class Check:
    """It can be read a little at a time, as an editor needs."""

    def __init__(self, document: Document, detectors: Mapping[str, Detector]) -> None:
        self.document = document
        self.parts: dict[str, Part] = {}
        blocks = document.prose.blocks
        for language, detector in detectors.items():
            numbers = [at for at, each in enumerate(document.languages) if each == language]
            scan = detector.scan([blocks[number].text for number in numbers])
            self.parts[language] = Part(numbers, detector, scan)
        self._place: tuple[int, tuple[int, int]] | None = None

    @property
    def characters(self) -> int:
        return sum(part.scan.characters for part in self.parts.values())

    @property
    def unread(self) -> int:
        return sum(part.scan.unread for part in self.parts.values())

    def advance(self, offset: int, characters: int) -> None:
        """Read about that many unread characters, nearest to a source offset."""
        if not self.unread:
            return
        # With so little left the order is of no matter, and locating is slow.
        block, within = (0, 0) if self.unread <= characters else self._locate(offset)
        nearest = self.document.languages[block]
        for language, part in sorted(self.parts.items(), key=lambda item: item[0] != nearest):
            if characters > 0 and (unread := part.scan.unread):
                number = bisect_left(part.blocks, block)
                part.scan.advance(number, within if language == nearest else 0, characters)
                characters -= unread - part.scan.unread

    def finish(self, progress: Callable[[int], None] | None = None) -> None:
        """Read all that is left. `progress` is told of characters."""
        for part in self.parts.values():
            deque(part.detector.finish([part.scan], progress), maxlen=0)

    def placed(self) -> list[Finding]:
        """The findings in what has been read so far, before the configuration has its say."""
        return with_fixes_checked(self.document, self.document.placed(self._alarms()))

    def findings(self) -> list[Finding]:
        return self.document.findings(self._alarms())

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

    def _alarms(self) -> Iterator[Alarm]:
        for part in self.parts.values():
            for alarm in part.scan.alarms(self.document.config.sensitivity):
                yield replace(alarm, block=part.blocks[alarm.block])

    def _locate(self, offset: int) -> tuple[int, int]:
        if self._place is None or self._place[0] != offset:
            self._place = offset, self.document.locate(offset) or (0, 0)
        return self._place[1]
