"""Reads passages on all cores, and remembers what it has read."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Protocol

import numpy as np
from cachetools import LRUCache

from osimlint import __version__
from osimlint.cores import usable_cores
from osimlint.detect.evidence import EVIDENCE, Reading, as_readings
from osimlint.detect.pipeline import read_passages
from osimlint.detect.scorers import Scorers
from osimlint.detect.words import read_words
from osimlint.model.model import Model
from osimlint.prose.passages import Passage

_REMEMBERED_PASSAGES = 30_000  # About a million words, in 30 MB.
_SAVED_TOGETHER = 500
_RUN_CHARACTERS = 2000  # Longer runs are hardly quicker for each word, and take more memory.


class ReadingStore(Protocol):
    """A lasting cache. Keys are hashes, and the only text in the values is replacements."""

    def get_many(self, keys: Sequence[bytes]) -> Mapping[bytes, bytes]: ...

    def put_many(self, items: Mapping[bytes, bytes]) -> None: ...


class Reader:
    def __init__(
        self,
        model: Model,
        scorers: Scorers,
        fingerprint: str,
        threads: int | None,
        store: ReadingStore | None,
    ) -> None:
        self._model = model
        self._scorers = scorers
        self._salt = hashlib.blake2b(f"{__version__} {fingerprint} {EVIDENCE}".encode()).digest()
        self.threads = threads or usable_cores()
        self.slots = model.tagger.slots
        self._pool = ThreadPoolExecutor(self.threads)
        self._store = store
        self._unsaved: dict[bytes, bytes] = {}
        self._memory: LRUCache[Passage, Reading] = LRUCache(_REMEMBERED_PASSAGES)

    def recall(self, passages: Iterable[Passage]) -> dict[Passage, Reading | None]:
        known = {passage: self._memory.get(passage) for passage in passages}
        if self._store is not None:
            missing = {self._key(passage): passage for passage, read in known.items() if not read}
            stored = self._store.get_many(list(missing))
            words = read_words(self._model.lexicon, [missing[key] for key in stored])
            evidence = [np.frombuffer(each, EVIDENCE) for each in stored.values()]
            found = dict(zip(words.passages, as_readings(words, evidence), strict=True))
            self._memory.update(found)
            known.update(found)
        return known

    def start(self, passages: list[Passage]) -> Future[list[Reading]]:
        """Takes up to `slots` passages."""
        return self._pool.submit(read_passages, self._model, self._scorers, passages)

    def remember(self, passage: Passage, reading: Reading) -> None:
        self._memory[passage] = reading
        if self._store is not None:
            self._unsaved[self._key(passage)] = reading.evidence.tobytes()
            if len(self._unsaved) >= _SAVED_TOGETHER:
                self.save()

    def save(self) -> None:
        if self._store is not None and self._unsaved:
            self._store.put_many(self._unsaved)
            self._unsaved = {}

    def _key(self, passage: Passage) -> bytes:
        return hashlib.blake2b(
            repr(tuple(passage)).encode(), digest_size=16, key=self._salt
        ).digest()


def fills_a_run(passages: Sequence[Passage], slots: int) -> bool:
    return len(passages) == slots or sum(len(each.text) for each in passages) >= _RUN_CHARACTERS


def in_runs(passages: Iterable[Passage], slots: int) -> Iterator[list[Passage]]:
    run: list[Passage] = []
    for passage in passages:
        run.append(passage)
        if fills_a_run(run, slots):
            yield run
            run = []
    if run:
        yield run
