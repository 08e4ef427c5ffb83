"""Runs a study on files that the test writes."""

import json
import sys

import pytest

from osimlint.cli.main import main


@pytest.fixture
def write(tmp_path):
    def save(name, rows, separator="\t", encoding="utf-8", newline="\n"):
        text = "".join(separator.join(map(str, row)) + "\n" for row in rows)
        (tmp_path / name).write_text(text, encoding=encoding, newline=newline)

    return save


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """The command's own entry point, in this process: scikit-learn takes seconds to import."""

    def call(*arguments):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", ["osimlint", "study", *map(str, arguments)])
        return main(), *capsys.readouterr()

    return call


@pytest.fixture
def study(run, tmp_path):
    """Return the results as JSON, and the tables."""

    def call(*arguments):
        out = tmp_path / f"out{len(list(tmp_path.iterdir()))}"
        status, tables, errors = run(*arguments, "--out", out)
        assert status == 0, errors
        assert (out / "tables.txt").read_text(encoding="utf-8") == tables
        assert (out / "plot.png").read_bytes().startswith(b"\x89PNG")
        return json.loads((out / "results.json").read_bytes()), tables

    return call


@pytest.fixture
def refusal(run):
    def call(*arguments):
        status, tables, errors = run(*arguments)
        assert (status, tables) == (2, "")
        assert errors.count("\n") == 1, errors
        return errors

    return call
