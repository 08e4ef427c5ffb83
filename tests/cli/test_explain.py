"""What `osimlint explain` says apart from a model's evidence."""

import pytest


def test_explain_says_when_the_configuration_hides_a_finding(osimlint, tmp_path):
    command = "explain", "--word", "Souffle", "Souffle the dataset for analysis."
    assert "It is not reported" not in osimlint(*command).stdout
    (tmp_path / "osimlint.toml").write_text('allow-words = ["souffle"]\n')
    assert "It is not reported" in osimlint(*command).stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a.txt:9:1"], "has no line 9"),
        (["missing.txt:1:1"], "missing.txt"),
        (["--word", "zebra", "A horse ran by."], "no word zebra"),
    ],
)
def test_explain_refuses_a_place_that_is_not_there(osimlint, tmp_path, arguments, message):
    (tmp_path / "a.txt").write_text("One line.\n")
    refused = osimlint("explain", *arguments)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert message in refused.stderr
