"""The detector's front door: loads a model, and takes documents as blocks of prose."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from cachetools import LRUCache

from osimlint.detect.evidence import Reading
from osimlint.detect.loading import load
from osimlint.detect.reader import Reader, ReadingStore, fills_a_run
from osimlint.detect.scan import Place, Scan
from osimlint.model.packs import find_model
from osimlint.prose.passages import Passage, split_passages

__all__ = ["Detector", "ReadingStore", "Scan"]

_QUEUED_PER_THREAD = 8
_REMEMBERED_CHARACTERS = 6_000_000
_BLOCK_OVERHEAD = 200


class _Batch(NamedTuple):
    """Passages to read together, and the scans that are complete once they have been."""

    work: list[tuple[Scan, Passage]]
    finished: list[Scan]


def _batches(scans: Iterable[Scan], slots: int) -> Iterator[_Batch]:
    batch = _Batch([], [])
    for scan in scans:
        for passage in scan.unread_passages():
            batch.work.append((scan, passage))
            if fills_a_run([passage for _, passage in batch.work], slots):
                yield batch
                batch = _Batch([], [])
        batch.finished.append(scan)
        if not batch.work or len(batch.finished) == slots:
            yield batch
            batch = _Batch([], [])
    yield batch


class Detector:
    """Drive it from one thread at a time."""

    def __init__(
        self, model: Path, *, threads: int | None = None, store: ReadingStore | None = None
    ) -> None:
        self._loaded = load(find_model(model))
        self.fingerprint = self._loaded.fingerprint
        self._reader = Reader(
            self._loaded.model, self._loaded.scorers, self._loaded.fingerprint, threads, store
        )
        self._splits: LRUCache[str, tuple[int, list[tuple[int, Passage]]]] = LRUCache(
            _REMEMBERED_CHARACTERS, getsizeof=itemgetter(0)
        )

    def scan(self, blocks: Sequence[str]) -> Scan:
        """Start on one document. Passages that were read before count as read."""
        places = [
            Place(number, offset, passage)
            for number, block in enumerate(blocks)
            for offset, passage in self._split(block)
        ]
        return Scan(self._loaded, self._reader, blocks, places)

    def finish(
        self, scans: Iterable[Scan], progress: Callable[[int], None] | None = None
    ) -> Iterator[Scan]:
        """Read the scans to the end, and yield them in order. `progress` is told of characters."""
        queue: deque[tuple[_Batch, Future[list[Reading]] | None]] = deque()

        def drain(keep: int) -> Iterator[Scan]:
            while len(queue) > keep:
                batch, started = queue.popleft()
                readings = started.result() if started else []
                for (scan, passage), reading in zip(batch.work, readings, strict=True):
                    scan.add(passage, reading)
                    if progress:
                        progress(len(passage.text))
                yield from batch.finished

        try:
            for batch in _batches(scans, self._reader.slots):
                passages = [passage for _, passage in batch.work]
                queue.append((batch, self._reader.start(passages) if passages else None))
                yield from drain(_QUEUED_PER_THREAD * self._reader.threads)
            yield from drain(0)
        finally:
            self._reader.save()

    def save(self) -> None:
        self._reader.save()

    def _split(self, block: str) -> list[tuple[int, Passage]]:
        if (sized := self._splits.get(block)) is None:
            sized = len(block) + _BLOCK_OVERHEAD, split_passages(block)
            if sized[0] <= _REMEMBERED_CHARACTERS:
                self._splits[block] = sized
        return sized[1]
