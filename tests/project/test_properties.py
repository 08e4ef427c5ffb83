"""Baselines and fixes over many layouts, with detections placed by hand so that no model runs."""

import codecs
import random
import re
import textwrap
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from osimlint import OsimlintError
from osimlint.detect.detection import Detection
from osimlint.engine.document import Document
from osimlint.engine.fixes import apply_fixes, confident_fixes
from osimlint.project.baseline import BASELINE_NAME, Baseline
from osimlint.project.config import Config
from osimlint.project.paths import absolute, relative
from osimlint.project.rewrite import locked
from osimlint.project.sources import load_source
from osimlint.prose.formats import format_for_path

WORDS = "the boat café lay still on water and nobody’s child waved then then".split()  # noqa: SIM905
EMPHASIS = {"a.txt": "{}", "a.md": "**{}**", "a.rst": "*{}*", "a.tex": "\\emph{{{}}}"}
SAVINGS = [
    (b"", "utf-8"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (b"", "cp1252"),
]


def sentences(rng, count, words=WORDS):
    return [["Now", *rng.choices(words, k=rng.randint(3, 12))] for _ in range(count)]


def laid_out(rng, name, sentences):
    """The sentences, with chance emphasis, paragraph breaks, wrapping and line ends."""
    text = ""
    for words in sentences:
        dressed = (EMPHASIS[name].format(word) if rng.random() < 0.2 else word for word in words)
        text += " ".join(dressed) + rng.choice([". ", ".\n"])
    width = rng.randint(40, 100)
    wrapped = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in text.split("\n"))
    return wrapped.replace("\n", rng.choice(["\n", "\r\n", "\r"]))


def findings(path, text, baseline=None):
    document = Document(text, format_for_path(path), replace(Config(), baseline=baseline), path)
    return document.findings(
        Detection(number, *word.span(), ("rather",), "confused-word", 1.0, fixable=True)
        for number, block in enumerate(document.prose.blocks)
        for word in re.finditer(r"\bthen\b", block.text)
    )


def fix(path):
    source = load_source(path)
    document = Document(source.text, format_for_path(path), path=path)
    apply_fixes(source, document, confident_fixes(findings(path, source.text)))


@pytest.mark.parametrize("name", EMPHASIS)
def test_a_baseline_outlives_rewrapping_and_edits_elsewhere(tmp_path, name):
    rng = random.Random(name)
    (path := tmp_path / name).touch()
    for _ in range(60):
        old = sentences(rng, 6)
        recorded = Baseline(tmp_path / BASELINE_NAME, {})
        recorded.record(path, findings(path, laid_out(rng, name, old)))
        recorded.file.write_bytes(recorded.serialised())
        added = sentences(rng, 3)
        edited = laid_out(rng, name, rng.sample(old + added, 9))
        new = findings(path, edited, Baseline.load(recorded.file))
        assert len(new) == sum(words.count("then") for words in added)


@pytest.mark.parametrize("name", EMPHASIS)
def test_a_fix_changes_only_the_bytes_of_its_word(tmp_path, name):
    rng = random.Random(name)
    path = tmp_path / name
    for mark, encoding in SAVINGS * 8:
        text = laid_out(rng, name, sentences(rng, 6))
        path.write_bytes(mark + text.encode(encoding))
        fix(path)
        assert path.read_bytes() == mark + text.replace("then", "rather").encode(encoding)
    assert list(tmp_path.iterdir()) == [path]


def test_a_write_that_fails_halfway_leaves_the_file_whole(tmp_path):
    resource = pytest.importorskip("resource")
    text = "Now then. " * 100
    (path := tmp_path / "a.txt").write_text(text)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (500, limits[1]))
    try:
        with pytest.raises(OsimlintError, match=r"a\.txt: not written"):
            fix(path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (path.read_text(), list(tmp_path.iterdir())) == (text, [path])


def test_updates_of_a_settings_file_take_turns(tmp_path):
    (path := tmp_path / BASELINE_NAME).touch()

    def lengthen(_):
        with locked(path):
            before = path.read_bytes()
            time.sleep(0.02)
            path.write_bytes(before + b"x")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lengthen, range(4)))
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"xxxx", [path])


def test_a_relative_path_is_what_pathlib_would_give():
    rng = random.Random(0)
    for _ in range(2000):
        path, folder = (
            absolute(Path("/", *rng.choices(["a", "ab", "a b", ".."], k=rng.randrange(4))))
            for _ in range(2)
        )
        expected = path.relative_to(folder).as_posix() if path.is_relative_to(folder) else None
        assert relative(path, folder) == expected
