"""Each document's alarms, cached so that an unchanged file needs no model."""

import json
from dataclasses import astuple
from hashlib import blake2b
from pathlib import Path

from osimlint.detect.alarm import Alarm
from osimlint.detect.manifest import read_manifest
from osimlint.project.cache import Cache
from osimlint.project.document import Document


class RememberedAlarms:
    """Alarms are stored before any filter, so editing an allow list or a baseline costs nothing."""

    def __init__(self, cache: Cache, model: Path) -> None:
        self._cache = cache
        self._fingerprint = read_manifest(model).fingerprint

    def get(self, document: Document) -> list[Alarm] | None:
        key = self._key(document)
        if (stored := self._cache.get_many([key]).get(key)) is None:
            return None
        prose, rows = json.loads(stored)
        # An upgraded parser may cut the same text into other blocks.
        if rows and prose != _prose_digest(document):
            return None
        return [
            Alarm(block, start, end, tuple(words), *rest)
            for block, start, end, words, *rest in rows
        ]

    def put(self, document: Document, alarms: list[Alarm]) -> None:
        stored = json.dumps([_prose_digest(document), list(map(astuple, alarms))])
        self._cache.put_many({self._key(document): stored.encode()})

    def _key(self, document: Document) -> bytes:
        name = document.path.name if document.path else ""
        reading = (document.format.name, name, document.config.sensitivity)
        return _digest(self._fingerprint, *reading, document.text)


def _prose_digest(document: Document) -> str:
    return _digest(*(block.text for block in document.prose.blocks)).hex()


def _digest(*parts: str) -> bytes:
    return blake2b("\0".join(parts).encode(errors="surrogatepass"), digest_size=16).digest()
