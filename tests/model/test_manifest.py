"""What shows that a model folder is intact."""

import shutil

import pytest

from osimlint.model.manifest import write_manifest
from osimlint.model.packs import find_model, pack_folder


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("words.txt", lambda data: b""),
        ("words.txt", lambda data: data.replace(b"\nthan\n", b"\nthun\n")),
        ("counts.npy", lambda data: data[:200] + bytes(len(data) - 200)),
        ("scorers.json", lambda data: data[:-9] + b" " * 9),
    ],
)
def test_a_damaged_model_is_refused_by_name_and_leaves_nothing_in_the_cache(
    osimlint, tmp_path, name, damage
):
    file = shutil.copytree(pack_folder(), tmp_path / "broken") / name
    intact, cache = file.read_bytes(), {"XDG_CACHE_HOME": tmp_path / "cache"}
    (tmp_path / "a.txt").write_text("This version is much faster then the old one.")
    file.write_bytes(damage(intact))
    refused = osimlint("--model", "broken", "a.txt", env=cache)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "broken is damaged" in refused.stderr and name in refused.stderr
    file.write_bytes(intact)
    assert "did you mean than?" in osimlint("--model", "broken", "a.txt", env=cache).stdout


def test_packaging_files_are_no_part_of_a_fingerprint(tmp_path):
    (tmp_path / "words.txt").write_text("bir")
    write_manifest(tmp_path, "tr")
    before = find_model(tmp_path)
    (tmp_path / "pyproject.toml").write_text("[project]")
    (tmp_path / "build").mkdir()
    (tmp_path / "build/words.txt").write_text("iki")
    write_manifest(tmp_path, "tr")
    assert find_model(tmp_path) == before
