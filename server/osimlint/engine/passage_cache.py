"""Each passage's scores, so that only the passages that an edit has changed are scored again."""

from typing import TYPE_CHECKING

from cachetools import LRUCache

from osimlint.engine.cache import Cache

if TYPE_CHECKING:
    from osimlint.detect.evidence import ScoredPassage
    from osimlint.detect.scan import Scan
    from osimlint.prose.passages import Passage

_IN_MEMORY = 30_000  # About a million words, in 30 MB.


class PassageCache:
    """In memory, and on disk if there is a `cache`. The only text stored is replacements."""

    def __init__(self, cache: Cache | None) -> None:
        self._cache = cache
        self._memory: LRUCache[tuple[str, Passage], ScoredPassage] = LRUCache(_IN_MEMORY)

    def fill(self, scan: Scan) -> None:
        model = scan.detector.fingerprint
        for passage in scan.unread_passages():
            if scored := self._memory.get((model, passage)):
                scan.add(passage, scored)
        if self._cache:
            unread = {_key(model, passage): passage for passage in scan.unread_passages()}
            stored = self._cache.get_many(list(unread))
            passages = [unread[key] for key in stored]
            restored = scan.detector.restore(passages, list(stored.values()))
            for passage, scored in zip(passages, restored, strict=True):
                self._memory[model, passage] = scored
                scan.add(passage, scored)

    def put(self, model: str, passage: Passage, scored: ScoredPassage) -> None:
        self._memory[model, passage] = scored
        if self._cache:
            self._cache.put_many({_key(model, passage): scored.evidence.tobytes()})


def _key(model: str, passage: Passage) -> bytes:
    return repr((model, *passage)).encode()
