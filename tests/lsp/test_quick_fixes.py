import pytest
import pytest_lsp
from lsprotocol import types

ALLOW_WORD = 'Allow "moist" in this project'
ALLOW_PAIR = 'Never suggest "most" for "moist" in this project'
FIX_ALL = "Fix all confident findings"
IGNORE = 'Ignore "moist" here'


async def test_a_suggestion_replaces_the_word(any_editor, awkward_text):
    document = any_editor.open(awkward_text)
    diagnostics = await document.diagnostics()
    action = (await document.actions("moist"))['Change to "most"']
    assert action.is_preferred
    assert list(action.diagnostics) == list(diagnostics)
    await document.run(action)
    assert document.text == awkward_text.replace("moist", "most")


async def test_fixes_follow_the_word_before_the_next_check(any_editor, awkward_text):
    document = any_editor.open(awkward_text)
    await document.status()
    document.replace("We met", "🎉\r\n\r\nWe all met")
    expected = document.text.replace("moist", "most")
    await document.run((await document.actions("moist"))['Change to "most"'])
    assert document.text == expected


@pytest.mark.parametrize(("place", "new"), [(0, "a"), (2, "r"), (5, "en")])
async def test_a_word_that_was_just_changed_has_no_fixes(editor, error, place, new):
    document = editor.open(error)
    await document.status()
    document.splice((at := error.index("moist") + place, at, new))
    assert await document.actions(" the " + "moist"[:place] + new) == {}


async def test_only_findings_have_fixes(editor, error):
    document = editor.open(error)
    await document.status()
    assert await document.actions("questions") == {}
    assert await document.actions("moist", only=["refactor"]) == {}


async def test_ignore_here_leaves_other_places_flagged(any_editor, awkward_text, error):
    document = any_editor.open(f"{awkward_text}\r\n{error}")
    await document.choose("moist", IGNORE)
    assert f"😀. {error}<!-- osimlint: ignore moist -->\r\n" in document.text
    [left] = await document.diagnostics()
    assert document.offset(left.range.start) == document.text.rindex("moist")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "{0}\n\n{0}\n"),
        ("a.rst", "- {0}\n- {0}\n"),
        ("a.md", "{0} {0}\n"),
        ("untitled:a.txt", "{0}\n\nIt was the moist important day of her life.\n"),
    ],
)
async def test_where_no_comment_can_hide_one_finding_the_text_stays(editor, error, name, text):
    text = text.format(error)
    if ":" not in name:
        editor.write(name, text)
    document = editor.open(text, name)
    assert await document.flagged() == ["moist", "moist"]
    await document.choose("moist", IGNORE)
    await document.comes_to_flag("moist")
    assert document.text == text
    assert document.offset(document.updates()[-1][0].range.start) == text.rindex("moist")


async def test_ignore_here_keeps_a_wiki_link_whole(editor, error):
    document = editor.open(f"[[Page|{error}]]")
    await document.choose("moist", IGNORE)
    await document.comes_to_flag()
    assert document.text == f"[[Page|{error}]]<!-- osimlint: ignore moist -->"


async def test_an_open_configuration_is_edited_in_the_editor(editor, error):
    file = editor.write("osimlint.toml", "")
    config, document = editor.open("# Unsaved\n", "osimlint.toml", "toml"), editor.open(error)
    await document.choose("moist", ALLOW_WORD)
    await document.comes_to_flag()
    assert (config.text, file.read_text()) == ('# Unsaved\nallow-words = ["moist"]\n', "")
    assert str(file) in editor.complaints()[0]
    config.rewrite("# Unsaved\n")
    await document.comes_to_flag("moist")


async def test_a_late_ignore_is_refused(editor, error):
    document = editor.open(error)
    await document.status()
    action = (await document.actions("moist"))[IGNORE]
    document.replace("It", "Hello.\n\nIt")
    await document.run(action)
    assert "osimlint" not in document.text
    assert "has changed" in editor.complaints()[0]


async def test_allowing_a_word_keeps_comments_and_layout(any_editor, awkward_text):
    before = '# Ours.\r\n[tool.osimlint]\r\nallow-words = [\r\n  "lede",  # jargon\r\n]\r\n'
    file = any_editor.write("pyproject.toml", before)
    document = any_editor.open(awkward_text, "docs/notes.md")
    await document.choose("moist", ALLOW_WORD)
    assert file.read_bytes().decode() == before.replace("jargon", 'jargon\r\n  "moist",')
    await document.comes_to_flag()


async def test_allowing_a_pair_starts_a_file_in_the_documents_own_root(any_editor, awkward_text):
    roots = [any_editor.folder / "one", any_editor.folder / "two"]
    any_editor.change_folders(added=roots)
    first, second = (any_editor.open(awkward_text, name) for name in ("one/a.md", "two/deep/b.md"))
    await second.choose("moist", ALLOW_PAIR)
    any_editor.change_folders(removed=roots)
    assert (roots[1] / "osimlint.toml").read_text() == 'allow-pairs = [["moist", "most"]]\n'
    await second.comes_to_flag()
    assert await first.flagged() == ["moist"]


async def test_outside_any_project_a_word_goes_to_the_users_own_file(own_editor, error):
    async with own_editor() as editor:
        document = editor.open(error, "downloads/letter.md")
        await document.choose("moist", 'Allow "moist" in your own settings')
        await document.comes_to_flag()
        files = list(editor.home.rglob("osimlint.toml"))
        assert files == [editor.home / "config/osimlint/osimlint.toml"]


async def test_a_file_that_broke_meanwhile_is_left_alone(editor, error):
    document = editor.open(error)
    await document.status()
    action = (await document.actions("moist"))[ALLOW_WORD]
    file = editor.write("osimlint.toml", "allow-words = [")
    await document.run(action)
    assert file.read_text() == "allow-words = ["
    assert "not valid TOML" in editor.complaints()[0]


async def test_fix_all_from_the_menu(any_editor, awkward_text, error):
    text = f"{awkward_text}\r\n{error}"
    document = any_editor.open(text)
    await document.choose("moist", FIX_ALL)
    assert document.text == text.replace("moist", "most")


async def test_fix_all_on_save_takes_in_the_last_edit(editor, error):
    document = editor.open("Hello.\n\n")
    await document.status()
    document.append(error.removesuffix("."))
    actions = await document.actions("Hello", only=["source.fixAll"])
    assert list(actions) == [FIX_ALL]
    await document.run(actions[FIX_ALL])
    assert document.text == "Hello.\n\nIt is one of the most important questions"


async def test_a_word_that_has_just_become_code_is_not_replaced(editor, error):
    document = editor.open(f"Hello.\n\n{error}")
    await document.status()
    document.replace("Hello.", "```")
    assert 'Change to "most"' not in await document.actions("moist")


async def test_in_a_long_document_a_replacement_is_checked_when_it_is_chosen(editor, error, until):
    text = f"{error}\n\n```\n{'code ' * 7000}\n```\n"
    document = editor.open(text)
    await document.status()
    late = (await document.actions("moist"))['Change to "most"']
    document.append("\n")
    await document.run(late)
    assert "has changed" in editor.complaints()[0]
    await document.choose("moist", 'Change to "most"')
    await until(lambda: document.text == text.replace("moist", "most") + "\n")


async def test_a_client_without_action_literals_gets_commands(own_editor, error, until):
    capabilities = pytest_lsp.client_capabilities("visual-studio-code")
    capabilities.text_document.code_action = None
    async with own_editor(capabilities=capabilities) as editor:
        document = editor.open(error)
        await document.status()
        actions = await document.actions("moist", only=["quickfix", "source.fixAll"])
        assert {type(action) for action in actions.values()} == {types.Command}
        await document.run(actions['Change to "most"'])
        await until(lambda: document.text == error.replace("moist", "most"))


@pytest.mark.parametrize("name", ["prices.csv", "prices.tsv", "tr.po"])
async def test_a_type_that_the_command_refuses_is_neither_checked_nor_fixed(editor, error, name):
    document = editor.open(error, name, "plaintext")
    assert (await document.status()).state == "skipped"
    assert await document.actions("moist", only=["source.fixAll"]) == {}
