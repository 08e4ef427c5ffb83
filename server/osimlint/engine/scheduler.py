"""Scores passages in batches on all cores. Every check, whole or partial, goes through here."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from osimlint.cores import usable_cores
from osimlint.engine.passage_cache import PassageCache

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

    from osimlint.detect.evidence import ScoredPassage
    from osimlint.detect.scan import Scan
    from osimlint.prose.passages import Passage

type Work = tuple[Scan, Passage]
type Progress = Callable[[int], None]

_BATCHES_PER_THREAD = 8  # So that one slow batch leaves no core idle.
_MOST_WAITING = 256  # Jobs that are held in memory behind one that is unfinished.


@dataclass
class _Batch[Job]:
    work: list[Work] = field(default_factory=list)
    finishes: list[Job] = field(default_factory=list)
    future: Future[list[ScoredPassage]] | None = None

    @property
    def passages(self) -> list[Passage]:
        return [passage for _, passage in self.work]


class Scheduler:
    """Drive it from one thread at a time."""

    def __init__(self, threads: int | None, cache: PassageCache) -> None:
        self._threads = threads or usable_cores()
        self._cache = cache

    @cached_property
    def _pool(self) -> ThreadPoolExecutor:
        """A run whose files are all cached is spared this import."""
        from concurrent.futures import ThreadPoolExecutor

        return ThreadPoolExecutor(self._threads)

    def run[Job](
        self, jobs: Iterable[tuple[Job, Iterable[Work]]], progress: Progress | None = None
    ) -> Iterator[Job]:
        """Yield the jobs in order, each once its work is done. `progress` is told of characters."""
        queue: deque[_Batch[Job]] = deque()
        for batch in _batches(jobs):
            if batch.work:
                batch.future = self._pool.submit(batch.work[0][0].detector.score, batch.passages)
            queue.append(batch)
            while queue and (not queue[0].future or self._is_full(queue)):
                yield from self._finish(queue.popleft(), progress)
        while queue:
            yield from self._finish(queue.popleft(), progress)

    def _is_full[Job](self, queue: deque[_Batch[Job]]) -> bool:
        running = sum(bool(batch.future) for batch in queue)
        waiting = sum(len(batch.finishes) for batch in queue)
        return running > _BATCHES_PER_THREAD * self._threads or waiting >= _MOST_WAITING

    def _finish[Job](self, batch: _Batch[Job], progress: Progress | None) -> list[Job]:
        results = batch.future.result() if batch.future else []
        for (scan, passage), scored in zip(batch.work, results, strict=True):
            scan.add(passage, scored)
            self._cache.put(scan.detector.fingerprint, passage, scored)
            if progress:
                progress(len(passage.text))
        return batch.finishes


def _batches[Job](jobs: Iterable[tuple[Job, Iterable[Work]]]) -> Iterator[_Batch[Job]]:
    """A batch may span many short documents, but has one detector."""
    batch: _Batch[Job] = _Batch()
    for job, work in jobs:
        for scan, passage in work:
            if batch.work and batch.work[0][0].detector is not scan.detector:
                yield batch
                batch = _Batch()
            batch.work.append((scan, passage))
            if scan.detector.is_full_batch(batch.passages):
                yield batch
                batch = _Batch()
        batch.finishes.append(job)
        if not batch.work or len(batch.finishes) == _MOST_WAITING:
            yield batch
            batch = _Batch()
    yield batch
