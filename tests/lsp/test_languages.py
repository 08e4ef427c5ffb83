ELECTION = "Seçim şampanyası dün başladı."


async def test_a_mixed_document_is_checked_explained_and_fixed(any_editor, slip):
    document = any_editor.open(f"{slip}\n\n{ELECTION}\n")
    assert await document.flagged() == ["moist", "şampanyası"]
    assert "kampanyası" in (await document.hover("şampanyası")).contents.value
    await document.choose("şampanyası", 'Change to "kampanyası"')
    assert document.text == f"{slip}\n\nSeçim kampanyası dün başladı.\n"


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
