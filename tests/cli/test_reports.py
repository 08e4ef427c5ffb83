"""The formats that programs read."""

import json

import pytest

TEXT = "# Speed 🚀\n\n🚀 You can download the file form the main server.\n"


@pytest.fixture(autouse=True)
def _notes(tmp_path):
    (tmp_path / "my notes.md").write_text(TEXT, encoding="utf-8")


def test_json_counts_columns_in_code_points(osimlint):
    [finding] = json.loads(osimlint("--format", "json").stdout)
    assert finding.pop("suggestions")[0] == "from"
    assert 0.5 < finding.pop("confidence") <= 1
    assert isinstance(finding.pop("fixable"), bool)
    assert finding == {
        "path": "my notes.md",
        "line": 3,
        "column": 29,
        "end_line": 3,
        "end_column": 33,
        "word": "form",
        "code": "confused-word",
        "message": "form looks out of place; did you mean from?",
    }


def test_sarif_places_a_finding_and_its_fix(osimlint, tmp_path):
    log = json.loads(osimlint("--format", "sarif").stdout)
    [run] = log["runs"]
    [result] = run["results"]
    assert (log["version"], run["columnKind"]) == ("2.1.0", "unicodeCodePoints")
    assert result["ruleId"] in [rule["id"] for rule in run["tool"]["driver"]["rules"]]
    assert run["originalUriBaseIds"]["%SRCROOT%"]["uri"] == f"{tmp_path.as_uri()}/"
    region = {"startLine": 3, "startColumn": 29, "endLine": 3, "endColumn": 33}
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20notes.md", "uriBaseId": "%SRCROOT%"},
        "region": region,
    }
    assert result["fixes"][0]["artifactChanges"][0]["replacements"] == [
        {"deletedRegion": region, "insertedContent": {"text": "from"}}
    ]


def test_sarif_records_a_failed_run(osimlint):
    [run] = json.loads(osimlint("--format", "sarif", "missing.md").stdout)["runs"]
    [invocation] = run["invocations"]
    assert invocation["executionSuccessful"] is False
    assert "missing.md" in invocation["toolExecutionNotifications"][0]["message"]["text"]


def test_piped_output_is_utf8_whatever_the_locale(osimlint, tmp_path):
    (tmp_path / "my notes.md").rename(tmp_path / "café.md")
    result = osimlint("café.md", "olé.md", "--format", "full", env={"PYTHONIOENCODING": "cp1252"})
    assert result.stdout.startswith("café.md:3:29")
    assert "🚀 You can" in result.stdout
    assert "olé.md" in result.stderr
