import pytest
from lsprotocol import types

ERROR, HINT = types.DiagnosticSeverity.Error, types.DiagnosticSeverity.Hint


async def test_editor_settings_apply_at_once_and_by_folder(editor, error, until):
    first, second = editor.open(error, "one/a.md"), editor.open(error, "two/b.md")
    await first.status(), await second.status()
    editor.configure({"severity": "error", "sensitivity": None}, "one")
    editor.configure({"severity": "hint"}, "two")
    await until(lambda: first.updates()[-1][0].severity == ERROR)
    await until(lambda: second.updates()[-1][0].severity == HINT)


async def test_editor_settings_win_over_the_file(editor, error):
    editor.write("osimlint.toml", 'codes = ["unrelated-word"]')
    document = editor.open(error)
    assert await document.flagged() == []
    editor.configure({"codes": ["confused-word"]})
    await document.comes_to_flag("moist")


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"severity": "loud"}, "'loud' is not one of error, warning, information, hint"),
        ({"sensitivty": "low"}, "did you mean 'sensitivity'"),
        ("high", "must be a table"),
    ],
)
async def test_bad_editor_settings_are_explained(editor, error, settings, complaint):
    editor.configure(settings)
    assert (await editor.open(error).status()).state == "failed"
    [message] = editor.complaints()
    assert complaint in message


async def test_a_configuration_file_may_come_and_go(editor, error):
    document = editor.open(error)
    assert await document.flagged() == ["moist"]
    file = editor.write("osimlint.toml", 'allow-words = ["moist"]')
    await document.comes_to_flag()
    file.unlink()
    await document.comes_to_flag("moist")


async def test_an_untitled_document_belongs_to_the_workspace(editor, error):
    editor.write("osimlint.toml", 'allow-words = ["moist"]')
    assert await editor.open(error, "untitled:Untitled-3").flagged() == []


@pytest.mark.parametrize(
    ("broken", "complaint"),
    [("sensitivity = ", "not valid TOML"), ('model = "gone"', "is not a model folder")],
)
async def test_a_problem_is_shown_once_each_time_it_arises(editor, error, broken, complaint):
    editor.write("osimlint.toml", broken)
    first, second = editor.open(error, "a.md"), editor.open(error, "b.md")
    await first.status(), await second.status()
    first.append(" Yes.")
    assert complaint in (await first.status()).reason
    [message] = editor.complaints()
    assert complaint in message

    editor.write("osimlint.toml", "")
    await first.comes_to_flag("moist"), await second.comes_to_flag("moist")
    editor.write("osimlint.toml", broken)
    await first.comes_to_flag()
    assert editor.complaints() == [message, message]


async def test_an_editor_with_no_optional_capabilities(own_editor, error):
    async with own_editor(capabilities=types.ClientCapabilities()) as editor:
        settings = types.DidChangeConfigurationParams({"osimlint": {"severity": "hint"}})
        editor.client.workspace_did_change_configuration(settings)
        document = editor.open(error)
        [found] = await document.diagnostics()
        assert found.severity == HINT
        assert type((await document.actions("moist"))['Change to "most"']) is types.Command
        assert (await document.hover("moist")).contents.kind == types.MarkupKind.PlainText
