"""The check of every file in the workspace, and long documents."""

import asyncio

from lsprotocol import types

from stand_in import SLOW_WORD


def book(error, days, manner="north"):
    log = (f"On day {day} the crew sailed {manner}, and the wind dropped." for day in range(days))
    return "\n\n".join([error, *log])


def check_workspace(editor):
    params = types.ExecuteCommandParams("osimlint.checkWorkspace", [])
    return editor.client.workspace_execute_command_async(params)


def listed(editor, file):
    sent = editor.publications[file.as_uri()]
    return [each.range.start for each in sent[-1].diagnostics] if sent else None


async def test_unopened_files_are_listed_and_follow_changes(editor, error, until):
    editor.write("osimlint.toml", 'exclude = ["drafts/"]')
    first, second, draft = (
        editor.write(name, f"😀 {error}") for name in ("a.md", "docs/b.rst", "drafts/c.md")
    )
    editor.write("broken.docx", "not a zip")
    await check_workspace(editor)
    place = types.Position(0, 3 + error.index("moist"))
    assert [listed(editor, each) for each in (first, second, draft)] == [[place], [place], None]
    [summary] = await until(editor.complaints)
    assert summary.startswith("osimlint: 2 findings in 3 files; ")
    assert "broken.docx" in summary

    document = editor.open("Unsaved, and right.", "a.md")
    assert await document.flagged() == []
    document.close()
    await until(lambda: listed(editor, first) == [place])
    second.unlink()
    await check_workspace(editor)
    assert listed(editor, second) == []


async def test_the_check_can_be_cancelled(editor, error, until):
    editor.write("book.md", book(error, 3000, SLOW_WORD))
    running = asyncio.ensure_future(check_workspace(editor))
    [token] = await until(lambda: [x for x, got in editor.client.progress_reports.items() if got])
    editor.client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))
    await running
    assert editor.complaints() == ["osimlint: cancelled after 0 of 1 file"]


async def test_a_save_takes_the_fixes_that_are_known(editor, error):
    document = editor.open(book(error, 3000, SLOW_WORD))
    await document.comes_to_flag("moist")
    [action] = (await document.actions("moist", only=["source.fixAll"])).values()
    assert [edit.new_text for edit in action.edit.document_changes[0].edits] == ["most"]
    assert document.statuses[-1].state == "checking"


async def test_a_text_that_was_checked_before_is_not_read_again(
    own_editor, osimlint, tmp_path, error
):
    (tmp_path / "notes.md").write_text(text := book(error, 200).replace("crew", "fleet"))
    assert osimlint().returncode == 1
    async with own_editor() as editor:
        document = editor.open(text)
        assert await document.flagged() == ["moist"]
        assert [each.state for each in document.statuses] == ["checked"]
        document = editor.open(text := text.replace("fleet", "party"), "other.md")
        await document.status()
        assert [each.state for each in document.statuses] == ["checking", "checked"]
    async with own_editor() as editor:
        await (document := editor.open(text)).status()
        assert [each.state for each in document.statuses] == ["checked"]
