"""Which lines of a commit message are comments."""

import subprocess

import pytest

from osimlint.prose.formats import format_named, ignore_edit, read_prose

COMMIT = format_named("commit")
MESSAGE = "Tidy up\n\n#12 is done\n"


def template(prefix):
    return f"\n{prefix} Say what changed.\n{prefix}\n{prefix}\tmodified: a.txt\n"


@pytest.mark.parametrize(
    ("settings", "comments", "kept"),
    [
        ("", template("#"), ["Tidy up"]),
        ("commentChar = %", "\n% A remark\n", ["Tidy up", "#12 is done"]),
        ("commentChar = %\ncommentString = //", "\n// A remark\n", ["Tidy up", "#12 is done"]),
        ("commentChar = %\ncommentString = //", template("%"), ["Tidy up", "#12 is done"]),
        ("commentChar = auto", template(";"), ["Tidy up", "#12 is done"]),
        ("commentChar = auto", "", ["Tidy up", "#12 is done"]),
        (
            "commentChar = auto",
            f"\n; A remark\n; {'-' * 24} >8 {'-' * 24}\ndiff of it\n",
            ["Tidy up", "#12 is done"],
        ),
    ],
)
def test_comments_follow_gits_settings(tmp_path, settings, comments, kept):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    with (tmp_path / ".git/config").open("a") as config:
        config.write(f"[core]\n{settings}\n")
    prose = read_prose(MESSAGE + comments, COMMIT, tmp_path / ".git/COMMIT_EDITMSG")
    assert [block.text for block in prose.blocks] == kept


def test_an_ignore_comment_is_one_that_git_strips():
    edit = ignore_edit(MESSAGE + template(";"), COMMIT, 0, "Tidy")
    assert edit == (0, "; osimlint: ignore-next-line Tidy\n")
