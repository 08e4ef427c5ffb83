"""Documents that are no ordinary file, and what the status says of each."""

import pytest

FRENCH = "Nous avons choisi cette ville parce que nos enfants aiment beaucoup la mer."


@pytest.mark.parametrize(
    ("uri", "language", "comment"),
    [
        ("vscode-scm:git/scm0/input?rootUri%3Dfile", "scminput", "#"),
        ("overleaf://paper/my%20thesis.tex", "plaintext", "%"),
    ],
)
async def test_a_document_without_a_file_is_read_in_its_format(
    editor, error, uri, language, comment
):
    document = editor.open(f"{error}\n\n{comment} {error}", uri, language)
    assert await document.flagged() == ["moist"]


async def test_a_cell_follows_its_notebooks_configuration(editor, error):
    editor.write("lab/osimlint.toml", 'allow-words = ["moist"]')
    for name, words in (("a.ipynb", ["moist"]), ("lab/a.ipynb", [])):
        cell = editor.open(error, f"vscode-notebook-cell:{editor.folder / name}#W0sZmlsZQ")
        assert await cell.flagged() == words


async def test_the_status_says_what_went_unread(editor, error):
    french = await editor.open(FRENCH, "a.md").status()
    mixed = await editor.open(f"{error}\n\n{FRENCH}", "b.md").status()
    assert (french.state, mixed.state) == ("skipped", "partial")
    assert "another language" in french.reason


@pytest.mark.parametrize("name", ["Makefile", "requirements.txt"])
async def test_a_file_for_programs_is_skipped(editor, name):
    editor.write(name, text := "CC := gcc\n%.o: %.c\n\t$(CC) -c $<\n")
    assert (await editor.open(text, name, "other").status()).state == "skipped"
