"""Jupyter notebooks, through the installed command."""

import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output, new_raw_cell

from osimlint.prose.formats import format_named, ignore_edit

ERROR = "It is one of the moist important questions."
FOUND = "moist looks out of place; did you mean most?"
LAYOUTS = {
    "jupyter": nbformat.writes,
    "crlf": lambda notebook: nbformat.writes(notebook).replace("\n", "\r\n"),
    "one line": json.dumps,
}


def notebook(*texts, output=ERROR):
    code = new_code_cell(f"# {ERROR}", outputs=[new_output("stream", text=output)])
    return new_notebook(cells=[code, new_raw_cell(ERROR), *map(new_markdown_cell, texts)])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_finding_is_given_by_cell_and_a_fix_changes_only_its_bytes(layout, osimlint, tmp_path):
    file = tmp_path / "a.ipynb"
    saved = LAYOUTS[layout](notebook("```\nopen", f'# Zoë 😀\n\n"Why?" {ERROR}')).encode()
    file.write_bytes(saved)
    assert osimlint().stdout == f"a.ipynb:cell 4:3:25: {FOUND}\n"
    assert f'    3 | "Why?" {ERROR}\n      | {" " * 24}^^^^^' in osimlint("--format=full").stdout
    [finding] = json.loads(osimlint("--format=json").stdout)
    assert finding["cell"] == {"number": 4, "line": 3, "column": 25}
    line = saved.decode().splitlines()[finding["line"] - 1]
    assert line[finding["column"] - 1 : finding["end_column"] - 1] == "moist"
    assert osimlint("--fix").returncode == 0
    assert file.read_bytes() == b"most".join(saved.rsplit(b"moist", 1))
    nbformat.validate(nbformat.read(file, as_version=4))


def test_large_outputs_do_not_count_against_the_size_limit(osimlint, tmp_path):
    (tmp_path / "a.ipynb").write_text(json.dumps(notebook(ERROR, output="iVBOR" * 10_000_000)))
    assert osimlint().stdout == f"a.ipynb:cell 3:1:18: {FOUND}\n"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_comments_go_by_the_lines_of_cells(layout, read):
    cells = [
        "Ant <!-- osimlint: ignore -->\nBee",
        "<!-- osimlint: ignore-next-line -->\n\nCat\nDog",
    ]
    source = LAYOUTS[layout](notebook(*cells, "Eel\nFox", "<!-- osimlint: off -->", "Gnu"))
    place, comment = ignore_edit(source, format_named("notebook"), source.index("Eel"), "Eel")
    source = source[:place] + comment + source[place:]
    prose = read(source, "a.ipynb")
    words = ["Ant", "Bee", "Cat", "Dog", "Eel", "Fox", "Gnu"]
    ignored = [word for word in words if prose.ignores(source.index(word), word)]
    assert ignored == ["Ant", "Cat", "Eel", "Gnu"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{\n "cells": [\n<<<<<<< HEAD\n', "line 3: not valid JSON (Expecting value)"),
        ('{"worksheets": [1]}', "not a Jupyter notebook"),
        ('{"cells": [{"source": [1]}]}', "not a Jupyter notebook"),
        ("[]", "not a Jupyter notebook"),
        ("[" * 500_000 + "]" * 500_000, "its markup is nested too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_a_damaged_notebook_is_an_error(text, cause, osimlint, tmp_path):
    (tmp_path / "a.ipynb").write_text(text)
    (tmp_path / "new.ipynb").touch()
    result = osimlint()
    assert (result.returncode, result.stderr) == (2, f"osimlint: a.ipynb: {cause}\n")


def test_format_3_is_read_too(assert_read):
    cells = [{"cell_type": "heading", "source": ["Yes"]}, {"cell_type": "code", "input": "no"}]
    sheets = [{"cells": cells}, {"cells": [{"cell_type": "markdown", "source": "yes"}]}]
    assert_read(json.dumps({"worksheets": sheets}), "a.ipynb")
