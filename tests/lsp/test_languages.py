import os

from osimlint.model.packs import pack_folder

ELECTION = "Seçim şampanyası dün başladı."


async def test_a_mixed_document_is_checked_explained_and_fixed(any_editor, error):
    document = any_editor.open(f"{error}\n\n{ELECTION}\n")
    assert await document.flagged() == ["moist", "şampanyası"]
    assert "kampanyası" in (await document.hover("şampanyası")).contents.value
    await document.choose("şampanyası", 'Change to "kampanyası"')
    assert document.text == f"{error}\n\nSeçim kampanyası dün başladı.\n"


async def test_the_language_setting_applies_at_once(editor):
    document = editor.open(ELECTION)
    assert await document.flagged() == ["şampanyası"]
    editor.configure({"language": "en"})
    await document.comes_to_flag()


async def test_a_missing_pack_is_told_once_and_used_when_it_comes(own_editor, without_turkish):
    async with own_editor() as editor:
        first, second = editor.open(ELECTION, "a.md"), editor.open(ELECTION, "b.md")
        await first.status(), await second.status()
        first.append("\n")
        assert await first.flagged() == []
        [hint] = editor.complaints()
        assert "pip install ./models/tr" in hint
        without_turkish()
        await first.comes_to_flag("şampanyası")


async def test_a_pack_that_is_still_being_installed_is_waited_for(
    own_editor, tmp_path, monkeypatch
):
    (pack := tmp_path / "site/osimlint_tr").mkdir(parents=True)
    monkeypatch.setenv("PYTHONPATH", str(pack.parent), prepend=os.pathsep)
    files = sorted(each for each in pack_folder("tr").iterdir() if each.is_file())
    for file in files[:-1]:
        (pack / file.name).symlink_to(file)
    async with own_editor() as editor:
        document = editor.open(ELECTION)
        await editor.open("All is well in this house.", "english.md").status()
        (pack / files[-1].name).symlink_to(files[-1])
        assert await document.flagged() == ["şampanyası"]
        assert editor.complaints() == []
