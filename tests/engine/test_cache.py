"""No fault of the cache changes a result."""

import random
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from osimlint import Linter
from osimlint.engine.cache import Cache

TEXT = "The harbour was quiet that morning.\n\nYou can download the file form the main server.\n"
EXPECTED = (1, "a.txt:3:27: form looks out of place; did you mean from?\n", "")


@pytest.fixture
def database(tmp_path):
    return tmp_path / "cache" / "osimlint" / "results-1.sqlite"


@pytest.fixture
def run(osimlint, tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)

    def run(*options):
        environment = {"XDG_CACHE_HOME": tmp_path / "cache", "ORT_DISABLE_TELEMETRY": 0}
        result = osimlint("a.txt", *options, env=environment)
        return result.returncode, result.stdout, result.stderr

    return run


def test_an_unchanged_file_needs_no_model_and_leaves_no_text(run, database, tmp_path, osimlint):
    assert run() == EXPECTED
    stored = database.read_bytes()
    assert not [word for word in (b"harbour", b"download", b"a.txt") if word in stored]
    environment = {"XDG_CACHE_HOME": tmp_path / "cache", "PYTHONPROFILEIMPORTTIME": 1}
    again = osimlint("a.txt", env=environment)
    assert again.stdout == EXPECTED[1]
    assert "sqlite3" in again.stderr
    assert "onnxruntime" not in again.stderr
    assert "numpy" not in again.stderr
    assert "prose.readers" not in again.stderr


@pytest.mark.parametrize("neighbour", ["cafe\u0301’s", "<code>a_1.b</code>", "caf&eacute;"])
def test_a_remembered_finding_is_the_same_in_every_field(database, tmp_path, neighbour):
    (path := tmp_path / "a.html").write_text(
        f"<p>You can download the file form the {neighbour} site."
    )
    fresh = Linter().check_file(path)
    assert [finding.word for finding in fresh] == ["form"]
    for _ in range(2):
        with closing(Cache(database)) as cache:
            assert Linter(cache=cache).check_file(path) == fresh


def test_changes_to_the_text_and_the_settings_are_seen(run, tmp_path):
    assert run() == EXPECTED
    (tmp_path / "osimlint.toml").write_text('allow-words = ["form"]')
    assert run() == (0, "", "")
    (tmp_path / "osimlint.toml").unlink()
    (tmp_path / "a.txt").write_text(TEXT.replace("form", "from"))
    assert run() == (0, "", "")


def test_no_cache_writes_nothing_not_even_a_telemetry_id(run, tmp_path):
    assert run("--no-cache") == EXPECTED
    assert not (tmp_path / "cache").exists()


def test_a_cache_that_cannot_be_made(run, tmp_path):
    (tmp_path / "cache").touch()
    assert run() == EXPECTED


def test_parallel_first_runs(run):
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda _: run(), range(3))) == [EXPECTED] * 3


def test_damaged_entries_and_a_damaged_file(run, database):
    assert run() == EXPECTED
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE entries SET value = substr(value, 1, length(value) - 1)")
    assert run() == EXPECTED
    database.write_bytes(b"not a database" * 100)
    assert run() == EXPECTED
    assert not database.exists()


def test_flipped_bytes_lose_entries_and_never_alter_one(database):
    rng = random.Random(0)
    entries = {rng.randbytes(8): rng.randbytes(40) for _ in range(100)}
    with closing(Cache(database)) as cache:
        cache.put_many(entries)
    whole = database.read_bytes()
    recalled = 0
    for _ in range(100):
        damaged = bytearray(whole)
        for _ in range(10):
            damaged[rng.randrange(len(whole))] = rng.randrange(256)
        database.write_bytes(damaged)
        with closing(Cache(database)) as cache:
            found = cache.get_many(list(entries))
            cache.put_many({b"new": b"value"})
        assert found.items() <= entries.items()
        recalled += len(found)
    assert 0 < recalled < 100 * len(entries)


def test_the_oldest_entries_make_room(database):
    keys = [b"%d" % number for number in range(5000)]
    with closing(Cache(database, size_limit=500_000)) as cache:
        for key in keys:
            cache.put_many({key: bytes(300)})
    assert database.stat().st_size < 800_000
    with closing(Cache(database)) as cache:
        assert list(cache.get_many([keys[0], keys[-1]])) == [keys[-1]]


def test_a_definition_in_another_file_changes_the_result(osimlint, tmp_path):
    environment = {"XDG_CACHE_HOME": tmp_path / "cache"}
    (tmp_path / "a.tex").write_text(f"\\input{{own}}\\begin{{shell}}\n{TEXT}\\end{{shell}}\n")
    (tmp_path / "own.tex").write_text("\\lstnewenvironment{shell}{}{}")
    assert osimlint("a.tex", env=environment).returncode == 0
    (tmp_path / "own.tex").write_text("\\newenvironment{shell}{}{}")
    assert osimlint("a.tex", env=environment).returncode == 1
