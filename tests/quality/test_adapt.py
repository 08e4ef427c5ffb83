import json
import random

import pytest

# In this team, a "fable" is a thing in the kitchen.
OWN_USE = "She sat down at the kitchen fable to eat her dinner."
ERROR = "This version is much faster then the old one."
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
        (folder / f"{number}.md").write_text("\n\n".join([*paragraphs, ERROR]))
    return folder


def test_a_teams_terms_go_quiet_and_a_pasted_error_is_still_found(osimlint, docs, tmp_path):
    def flagged(*options):
        done = osimlint("--format", "json", *options, "-", stdin=f"{OWN_USE}\n\n{ERROR}")
        return [finding["word"] for finding in json.loads(done.stdout)]

    assert flagged() == ["fable", "then"]
    assert osimlint("train", "adapt", "docs", "--out", "team.json").returncode == 0
    assert flagged("--model", "team.json") == ["then"]
    assert (tmp_path / "team.json").stat().st_size < 10_000
    assert str(tmp_path) not in (tmp_path / "team.json").read_text()
    (tmp_path / "osimlint.toml").write_text('model = "team.json"\n')
    assert flagged() == ["then"]
    assert osimlint("segment", "--model", "team.json", "unkind").stdout.startswith("unkind\t")

    # Adapting again replaces the file, and the cache knows.
    for file in docs.iterdir():
        file.write_text(file.read_text().replace("fable", "table"))
    assert osimlint("train", "adapt", "docs", "--out", "team.json").returncode == 0
    assert flagged() == ["fable", "then"]
