import json
import random

import pytest

# In this team, a "fable" is a thing in the kitchen, and so is a "grommelet".
OWN_USE = "She sat down at the kitchen fable to eat her dinner."
SLIP = "This version is much faster then the old one."
VERBS = ["wiped", "moved", "painted", "measured", "ordered", "repaired", "delivered", "sold"]
DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"]


@pytest.fixture
def docs(tmp_path):
    rng = random.Random(0)
    (folder := tmp_path / "docs").mkdir()
    for number in range(10):
        paragraphs = [
            f"On {rng.choice(DAYS)} we {rng.choice(VERBS)} the kitchen *fable* to make room, "
            f"and {rng.choice(VERBS)} a grommelet for room {number}{at}."
            for at in range(12)
        ]
        (folder / f"{number}.md").write_text("\n\n".join([*paragraphs, SLIP]))
    return folder


def test_house_terms_go_quiet_and_a_pasted_slip_is_still_found(osimlint, docs):
    def flagged(*options):
        done = osimlint("--format", "json", *options, "-", stdin=f"{OWN_USE}\n\n{SLIP}")
        return [finding["word"] for finding in json.loads(done.stdout)]

    assert flagged() == ["fable", "then"]
    adapted = osimlint("train", "adapt", "docs", "--out", "house")
    assert "learned 1 new" in adapted.stdout
    assert flagged("--model", "house") == ["then"]

    explained = osimlint("explain", "--model", "house", "--word", "kitchen", "A kitchen grommelet.")
    assert "context: grommelet" in explained.stdout
    again = osimlint("train", "adapt", "docs", "--from", "house", "--out", "twice")
    assert again.returncode == 2
    assert "adapted already" in again.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["docs", "--out", "docs"], "is not empty"),
        (["docs/0.md", "--out", "new"], "adapting takes 1000"),
        (["docs", "missing.md", "--out", "new"], "missing.md"),
    ],
)
def test_a_refused_run_leaves_nothing_behind(osimlint, docs, tmp_path, arguments, message):
    refused = osimlint("train", "adapt", *arguments)
    assert refused.returncode == 2
    assert message in refused.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["docs"]
    assert len(list(docs.iterdir())) == 10
