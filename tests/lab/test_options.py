"""The options that the research commands share."""

import pytest

from osimlint.model.packs import pack_folder


@pytest.mark.parametrize(
    "command",
    [
        ["related", "tea", "--model"],
        ["train", "space", ".", "--out=new", "--model"],
        ["train", "adapt", ".", "--out=new", "--from"],
    ],
)
def test_a_model_of_another_language_is_refused(osimlint, command):
    done = osimlint(*command, pack_folder("en"), "--language=tr")
    assert (done.returncode, "is for 'en', not 'tr'" in done.stderr) == (2, True)
