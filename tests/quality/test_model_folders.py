"""Model folders that are damaged, or that an earlier release wrote."""

import json
import shutil

import numpy as np
import pytest

from osimlint.model.packs import pack_folder

OWN_USE = "She sat down at the kitchen fable to eat her dinner."
TEXT = f"{OWN_USE}\n\nThis version is much faster then the old one.\n\nIt is on the the shelf."


def linked_copy(folder, language="en"):
    folder.mkdir()
    for file in pack_folder(language).glob("*.*"):
        (folder / file.name).symlink_to(file)
    return folder


def overwrite(file, data):
    file.unlink(missing_ok=True)  # It is a link to the installed model.
    file.write_bytes(data)


def as_released_before(folder, version):
    """Formats 1 and 2 had today's lexicon, space and tagger, and no checksums."""
    language = json.loads((folder / "manifest.json").read_text())["language"]
    for name in ("language-model*", "error-model.json", "scorers.json"):
        for file in folder.glob(name):
            file.unlink()
    for name in [
        "decision.json",
        *["effort.json", "looker.onnx", "looker.weights"] * (version - 1),
    ]:
        (folder / name).write_text("{}")
    fields = {"format": version, "language": language, "fingerprint": "0" * 32}
    overwrite(folder / "manifest.json", json.dumps(fields).encode())
    return folder


def adapt_as_before(folder):
    """Such a model held its usage by word id."""
    words = (folder / "words.txt").read_text(encoding="utf-8").split()
    kitchen, fable = map(words.index, ("kitchen", "fable"))
    usage = [(fable, 12), ((kitchen + 1) << 32 | fable, 6)]
    np.save(folder / "house.npy", np.array(usage, [("key", "<i8"), ("support", "<f4")]))


def flagged(osimlint, *options):
    done = osimlint("--format", "json", *options, "-", stdin=TEXT)
    return [finding["word"] for finding in json.loads(done.stdout)]


@pytest.mark.parametrize("version", [1, 2])
def test_an_old_folder_finds_todays_errors_and_keeps_its_adaptation(osimlint, tmp_path, version):
    old = as_released_before(linked_copy(tmp_path / "old"), version)
    assert flagged(osimlint, "--model", old) == ["fable", "then", "the the"]
    adapt_as_before(old)
    before = sorted(old.iterdir())
    assert flagged(osimlint, "--model", old) == ["then", "the the"]
    assert sorted(old.iterdir()) == before


def test_an_old_turkish_folder_opens(osimlint, tmp_path):
    old = as_released_before(linked_copy(tmp_path / "old", "tr"), 1)
    done = osimlint("--model", old, "-", stdin="Seçim şampanyası dün başladı.")
    assert "did you mean kampanyası?" in done.stdout


def test_training_from_an_old_folder_writes_todays_format(osimlint, tmp_path):
    adapt_as_before(as_released_before(linked_copy(tmp_path / "old"), 2))
    (tmp_path / "corpus.txt").write_text(OWN_USE)
    done = osimlint("train", "corpus.txt", "--from", "old", "--out", "new", "--stages", "errors")
    assert done.returncode == 0, done.stderr
    assert json.loads((tmp_path / "new/manifest.json").read_text())["format"] == 3
    assert not list((tmp_path / "new").glob("looker.*"))
    assert flagged(osimlint, "--model", "new") == ["then", "the the"]
    shutil.rmtree(tmp_path / "new")


def test_a_damaged_network_is_refused_by_name_and_leaves_nothing_in_the_cache(osimlint, tmp_path):
    file = linked_copy(tmp_path / "broken") / "tagger-lower.onnx"
    cache = {"XDG_CACHE_HOME": tmp_path / "cache"}
    (tmp_path / "a.txt").write_text(TEXT)
    overwrite(file, file.read_bytes()[::-1])
    refused = osimlint("--model", "broken", "a.txt", env=cache)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "broken is damaged" in refused.stderr and file.name in refused.stderr
    file.unlink()
    file.symlink_to(pack_folder() / file.name)
    assert "did you mean than?" in osimlint("--model", "broken", "a.txt", env=cache).stdout


def test_an_old_folder_with_no_words_is_refused(osimlint, tmp_path):
    old = as_released_before(linked_copy(tmp_path / "old"), 2)
    overwrite(old / "words.txt", b"")
    refused = osimlint("--model", old, "-", stdin=TEXT)
    assert refused.returncode == 2
    assert "old is damaged" in refused.stderr
