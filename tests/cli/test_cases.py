"""Runs the transcripts in cases/*.cases, each in a folder of its own.

    == the name of a case
    -- a/file.md
    its text, up to the next file or command
    $ a command for bash
    what it writes to standard output
    ! what it writes to standard error
    ? its exit code, unless that is 0

In what is expected, [..] stands for any part of a line.
"""

import os
import re
import subprocess
from pathlib import Path

import pytest

SHORTHANDS = {
    "<error>": "You can download the file form the main server.",
    "<found>": "form looks out of place; did you mean from?",
    "<sure error>": "It is one of the moist important questions.",
    "<sure found>": "moist looks out of place; did you mean most?",
    "<fixed>": "It is one of the most important questions.",
    "<other error>": "The company has more then ten years of experience.",
    "<other found>": "then looks out of place; did you mean than?",
}
# Permissions mean nothing to root until it gives up the right to override them.
AS_USER = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] * (os.geteuid() == 0)


def cases():
    for file in sorted(Path(__file__).with_name("cases").glob("*.cases")):
        text = file.read_text(encoding="utf-8")
        for shorthand, meaning in SHORTHANDS.items():
            text = text.replace(shorthand, meaning)
        for case in re.split(r"(?m)^== ", text)[1:]:
            name, _, steps = case.partition("\n")
            yield pytest.param(steps.rstrip("\n") + "\n", id=f"{file.stem}: {name}")


@pytest.mark.parametrize("steps", list(cases()))
def test_case(steps, tmp_path):
    (folder := tmp_path / "project").mkdir()
    environment = os.environ | {"XDG_CONFIG_HOME": str(tmp_path / "config")}
    for step in re.split(r"(?m)^(?=-- |\$ )", steps)[1:]:
        head, _, body = step.partition("\n")
        kind, _, subject = head.partition(" ")
        if kind == "--":
            (folder / subject).parent.mkdir(parents=True, exist_ok=True)
            (folder / subject).write_text(body, encoding="utf-8")
            continue
        result = subprocess.run(
            [*AS_USER, "bash", "-o", "pipefail", "-c", subject],
            cwd=folder,
            env=environment,
            input="",
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        errors = "".join(f"! {line}\n" for line in result.stderr.splitlines())
        seen = result.stdout + errors + (f"? {result.returncode}\n" if result.returncode else "")
        if not re.fullmatch(".*".join(map(re.escape, body.split("[..]"))), seen):
            assert seen == body, subject
