"""Each document's findings, cached so that an unchanged file needs no model and no parsing."""

import json
import re
from contextlib import suppress
from dataclasses import asdict
from hashlib import blake2b

from osimlint.engine.cache import Cache
from osimlint.engine.document import Document
from osimlint.engine.finding import Finding
from osimlint.model.packs import Packs
from osimlint.prose.block import normalise
from osimlint.prose.formats import outside_definitions

# The cache holds no text, so in these fields each word gives way to a place where the text has it.
_QUOTING = ("word", "context")
_WORD = re.compile(r"\w+")
_PLACE = re.compile(r"(\d+)_(\d+)")


class CachedFindings:
    """Findings are stored unfiltered, so editing an allow list or a baseline costs nothing."""

    def __init__(self, cache: Cache, packs: Packs) -> None:
        self._cache = cache
        self._fingerprint = packs.fingerprint

    def get(self, document: Document) -> list[Finding] | None:
        """Also tells the document which of its languages went unchecked."""
        key = self._key(document)
        if (stored := self._cache.get_many([key]).get(key)) is None:
            return None
        rows, unchecked = json.loads(stored)
        document.unchecked = tuple(unchecked)
        text = _normalised(document.text) if rows else ""
        for row in rows:
            row["suggestions"] = tuple(row["suggestions"])
            row.update({field: _with_words(row[field], text) for field in _QUOTING})
        return [Finding(**row) for row in rows]

    def put(self, document: Document, findings: list[Finding]) -> None:
        if document.format.name == "commit":  # How it reads depends on git's settings too.
            return
        rows = list(map(asdict, findings))
        text = _normalised(document.text) if rows else ""
        # A word that markup splits has no place. Its document relies on the cache of passages.
        with suppress(ValueError):
            for row in rows:
                row.update({field: _with_places(row[field], text) for field in _QUOTING})
            stored = json.dumps([rows, document.unchecked]).encode()
            self._cache.put_many({self._key(document): stored})

    def _key(self, document: Document) -> bytes:
        name = document.path.name if document.path else ""
        parts = (self._fingerprint, document.format.name, name, document.config.sensitivity)
        outside = outside_definitions(document.text, document.format, document.path)
        config = document.config
        lists = repr([config.confusions, [each.pattern for each in config.ignore_patterns]])
        joined = "\0".join([*parts, lists, outside, document.named_language or "", document.text])
        return blake2b(joined.encode(errors="surrogatepass"), digest_size=16).digest()


def _normalised(text: str) -> str:
    """A line at a time, or a book's million words would all be in memory as strings at once."""
    return "\n".join(map(normalise, text.split("\n")))


def _with_places(quotation: str, text: str) -> str:
    return _WORD.sub(lambda word: f"{text.index(word[0])}_{len(word[0])}", quotation)


def _with_words(places: str, text: str) -> str:
    return _PLACE.sub(lambda place: text[(at := int(place[1])) : at + int(place[2])], places)
