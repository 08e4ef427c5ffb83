import pytest
from lsprotocol import types


async def test_a_finding_is_placed_exactly(any_editor, awkward_text):
    document = any_editor.open(awkward_text)
    [found] = await document.diagnostics()
    assert found.range == document.range_of("moist")
    assert (found.source, found.severity) == ("osimlint", types.DiagnosticSeverity.Warning)
    assert found.code == "confused-word"
    assert "most" in found.message


async def test_findings_follow_edits(any_editor, awkward_text):
    document = any_editor.open(awkward_text)
    document.replace("😀", "🎉🎉")
    assert await document.flagged() == ["moist"]
    document.replace("moist", "most")
    assert await document.flagged() == []


async def test_an_untitled_document_is_checked(any_editor, awkward_text):
    document = any_editor.open(awkward_text, "untitled:Untitled-1")
    [found] = await document.diagnostics()
    assert found.range == document.range_of("moist")


async def test_half_an_emoji_does_no_harm(editor, error):
    assert await editor.open(f"Hello \ud83d. {error}").flagged() == ["moist"]


async def test_closing_clears_the_findings(editor, error):
    document = editor.open(error)
    assert await document.flagged() == ["moist"]
    document.close()
    await document.comes_to_flag()


@pytest.mark.parametrize(
    ("name", "language", "text"),
    [
        ("untitled:Untitled-2", "markdown", "```\n{0}\n```\n\n{0}"),
        ("a draft #1.md", "plaintext", "```\n{0}\n```\n\n{0}"),
        ("paper.tex", "latex", "% {0}\n{0}"),
        (".git/COMMIT_EDITMSG", "gitcommit", "Add a test\n\n{0}\n# {0}\n"),
        ("NOTES", "fundamental", "{0}"),
    ],
)
async def test_the_name_or_else_the_language_tells_the_format(editor, error, name, language, text):
    assert await editor.open(text.format(error), name, language).flagged() == ["moist"]


@pytest.mark.parametrize(
    ("name", "language", "reason"),
    [
        ("data.json", "json", "type of file"),
        ("report.docx", "plaintext", "type of file"),
        ("script.py", "python", "file-types"),
        ("vendor/notes.md", "markdown", "excludes"),
    ],
)
async def test_a_document_that_is_not_checked_says_why(editor, error, name, language, reason):
    editor.write("osimlint.toml", 'exclude = ["vendor"]')
    document = editor.open(f"# {error}", name, language)
    status = await document.status()
    assert status.state == "skipped"
    assert reason in status.reason
    assert await document.flagged() == editor.complaints() == []


async def test_read_as_decides_the_format(editor, error):
    editor.write("osimlint.toml", 'read-as = { "*.txt" = "latex" }')
    assert await editor.open(f"% {error}\n{error}", "a.txt", "plaintext").flagged() == ["moist"]


async def test_the_baseline_applies(editor, error):
    baseline = '{"version": 1, "findings": {"old.md": ["of the [moist] important questions"]}}'
    editor.write(".osimlint-baseline.json", baseline)
    editor.write("old.md", error)
    assert await editor.open(error, "old.md").flagged() == []
    assert await editor.open(error, "new.md").flagged() == ["moist"]
