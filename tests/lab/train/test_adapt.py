"""What `osimlint train adapt` refuses."""

import pytest


@pytest.fixture
def docs(tmp_path):
    (folder := tmp_path / "docs").mkdir()
    for number in range(10):
        paragraphs = (
            f"We moved the kitchen table into room {number}{at} today." for at in range(20)
        )
        (folder / f"{number}.md").write_text("\n\n".join(paragraphs))
    return folder


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["docs", "--out", "docs"], "is a folder"),
        (["docs", "--out", "docs/0.md"], "nor a file from"),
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
