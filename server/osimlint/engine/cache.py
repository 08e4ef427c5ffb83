"""A bounded store on disk that may forget anything, and never returns a wrong value."""

import sqlite3
import time
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from hashlib import blake2b
from pathlib import Path

from platformdirs import user_cache_path

import osimlint

SIZE_LIMIT = 200_000_000
_BATCH = 500  # Entries a query or a transaction.
_LOCK_WAIT = 2.0  # Seconds. Past this, working a result out again is quicker than waiting.
_DAY = 86_400
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


def default_cache_file() -> Path:
    return user_cache_path("osimlint", appauthor=False) / "results-1.sqlite"


class Cache:
    """The entries used longest ago make room for new ones. Use it from one thread at a time."""

    def __init__(self, file: Path, size_limit: int = SIZE_LIMIT) -> None:
        self._file = file
        self._size_limit = size_limit
        self._salt = _code_fingerprint()
        self._today = int(time.time() // _DAY)
        self._unsaved: dict[bytes, bytes] = {}
        self._connection: sqlite3.Connection | None = None
        with self._forgiving():
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._connection = sqlite3.connect(file, timeout=_LOCK_WAIT, check_same_thread=False)
            self._connection.executescript(
                # The checksums catch whatever a power cut leaves half written.
                "PRAGMA synchronous = OFF;"
                "CREATE TABLE IF NOT EXISTS entries (key BLOB PRIMARY KEY, day INTEGER, value BLOB)"
            )

    def get_many(self, keys: Sequence[bytes]) -> Mapping[bytes, bytes]:
        found = {key: self._unsaved[key] for key in keys if key in self._unsaved}
        for first in range(0, len(keys), _BATCH):
            wanted = {self._salted(key): key for key in keys[first : first + _BATCH]}
            for salted, day, sealed in self._select(list(wanted)):
                if salted in wanted and (value := _unsealed(salted, sealed)) is not None:
                    found[wanted[salted]] = value
                    if day != self._today:
                        self.put_many({wanted[salted]: value})
        return found

    def put_many(self, items: Mapping[bytes, bytes]) -> None:
        self._unsaved.update(items)
        if len(self._unsaved) >= _BATCH:
            self.save()

    def close(self) -> None:
        self.save()
        self._disconnect()

    def _salted(self, key: bytes) -> bytes:
        return blake2b(self._salt + key, digest_size=16).digest()

    def _select(self, keys: list[bytes]) -> list[tuple[bytes, object, object]]:
        with self._forgiving():
            if self._connection:
                marks = ",".join("?" * len(keys))
                query = f"SELECT key, day, value FROM entries WHERE key IN ({marks})"
                return self._connection.execute(query, keys).fetchall()
        return []

    def save(self) -> None:
        salted = {self._salted(key): value for key, value in self._unsaved.items()}
        rows = [(key, self._today, _checksum(key, value) + value) for key, value in salted.items()]
        self._unsaved = {}
        if not (rows and self._connection):
            return
        with self._forgiving(), self._connection as connection:
            connection.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", rows)
            while _bytes_in_use(connection) > self._size_limit and _drop_oldest(connection):
                pass

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        """Go on without the cache if it fails, and let the next run start anew if it is damaged."""
        try:
            yield
        except (sqlite3.Error, OSError, UnicodeError) as error:
            self._disconnect()
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGED:
                with suppress(OSError):
                    self._file.unlink()

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None


def _checksum(key: bytes, value: bytes) -> bytes:
    return zlib.crc32(key + value).to_bytes(4)


def _unsealed(key: bytes, sealed: object) -> bytes | None:
    if isinstance(sealed, bytes) and sealed[:4] == _checksum(key, sealed[4:]):
        return sealed[4:]
    return None


def _bytes_in_use(connection: sqlite3.Connection) -> int:
    pages, free, page_size = (
        int(connection.execute(f"PRAGMA {name}").fetchone()[0])
        for name in ("page_count", "freelist_count", "page_size")
    )
    return (pages - free) * page_size


def _drop_oldest(connection: sqlite3.Connection) -> int:
    """Drop a quarter of the entries. An entry is renewed on its first use of each day."""
    oldest = "SELECT rowid FROM entries ORDER BY rowid LIMIT (SELECT count(*) / 4 + 1 FROM entries)"
    return connection.execute(f"DELETE FROM entries WHERE rowid IN ({oldest})").rowcount


def _code_fingerprint() -> bytes:
    """Tells apart installations from different commits, which share a version number."""
    package = Path(osimlint.__file__).parent
    parts = ("detect", "engine", "languages", "lexicon", "model", "project", "prose")
    files = [file for part in parts for file in (package / part).rglob("*.py")]
    checksums = sorted(zlib.crc32(file.read_bytes()) for file in files)
    return blake2b(repr((osimlint.__version__, checksums)).encode(), digest_size=16).digest()
