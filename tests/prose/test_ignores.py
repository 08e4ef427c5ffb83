import re
from pathlib import Path

import pyromark
import pytest

from osimlint.languages.profile import word_key_in
from osimlint.prose.formats import format_for_path, ignore_edit, read_prose


def read(source, name):
    return read_prose(source, format_for_path(name), Path(name))


def ignored(source, name):
    """The capitalised words of the prose that its comments ignore."""
    prose = read(source, name)
    return " ".join(
        word[0]
        for block in prose.blocks
        for word in re.finditer(r"\b[A-Z]\w+", block.text)
        if prose.ignores(block.source_span(*word.span())[0], word[0])
    )


def test_named_words_follow_the_capitals_of_the_language():
    prose = read("Ant <!-- osimlint: ignore İLİK, Işık, Ideal -->", "a.md")
    candidates = ["ilik", "İlik", "ılık", "ışık", "işık", "ideal"]
    assert [word for word in candidates if prose.ignores(0, word, word_key_in("tr"))] == [
        "ilik",
        "İlik",
        "ışık",
    ]
    assert prose.ignores(0, "ideal", word_key_in("en"))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        ("a.md", "Ant Bee <!-- osimlint: ignore -->\nCat", "Ant Bee"),
        ("a.md", "Ant Bee Cat <!-- osimlint: ignore ant, CAT -- not Bee -->", "Ant Cat"),
        ("a.md", "Ant\n\n<!-- osimlint: ignore-next-line -->\n\nBee\nCat", "Bee"),
        ("a.md", "Ant\n<!-- osimlint: off -->\nBee\n<!-- osimlint: on -->\nCat", "Bee"),
        ("a.md", "<!--osimlint: off ant bee-->\nAnt\n<!--osimlint: on ant-->\nAnt Bee", "Ant Bee"),
        ("a.md", "Ant Bee\n\n<!-- osimlint: ignore-file bee -->", "Bee"),
        ("a.md", "Ant `<!-- osimlint: off -->`\n\n```\n<!-- osimlint: off -->\n```\nBee", ""),
        ("a.md", "<!-- we use osimlint: off and on -->\nAnt <!-- osimlint: ignored -->", ""),
        ("a.mdx", "{/* osimlint: ignore-next-line */}\nAnt\nBee `{/* osimlint: ignore */}`", "Ant"),
        ("a.html", "<pre><!-- osimlint: off --></pre>Ant\n<!-- osimlint: off -->Bee", "Bee"),
        ("a.rst", ".. osimlint: ignore-next-line\n\nAnt\nBee\n\nCat", "Ant Bee"),
        ("a.rst", "::\n\n   .. osimlint: off\n\nAnt\n\n.. osimlint: off\n\nBee", "Bee"),
        ("a.tex", "Ant % osimlint: ignore\nBee \\verb|% osimlint: ignore|", "Ant"),
        ("a.adoc", "----\n// osimlint: off\n----\nAnt\n// osimlint: off\nBee", "Bee"),
        ("a.typ", "Ant // osimlint: ignore\nBee `// osimlint: off`\nCat", "Ant"),
        ("a.org", "# osimlint: ignore-next-line\n* Ant\n: # osimlint: off\nBee", "Ant"),
        ("a.Rnw", "<<>>=\n% osimlint: off\n@\nAnt\nBee % osimlint: ignore", "Bee"),
        ("a.txt", "Ant [osimlint: ignore]\nBee `# osimlint: ignore`", "Ant"),
        (
            "a.txt",
            "osimlint: ignore-next-line ant\nosimlint: ignore-next-line bee\nAnt Bee",
            "Ant Bee",
        ),
        ("COMMIT_EDITMSG", "Ant\n\n# osimlint: ignore-next-line\nBee", "Bee"),
        ("a.py", "# Ant  # osimlint: ignore\na = '# osimlint: off'\n# Bee", "Ant"),
        ("a.c", "/* osimlint: ignore-next-line */\nint a; // Ant\n// Bee", "Ant"),
    ],
)
def test_comments(name, source, expected, line_end):
    assert ignored(source.replace("\n", line_end), name) == expected


def with_ignore(source, name):
    edit = ignore_edit(source, format_for_path(name), source.index("Bee"), "Bee")
    return edit and source[: edit[0]] + edit[1] + source[edit[0] :]


MARKDOWN = [
    "Ant\nBee Cat  \nDog",
    "# Ant Bee #",
    "- *Bee* `a\n  b` Cat",
    "> _Bee_ Cat",
    "| Ant | Bee |\n|---|---|",
    "Ant ![a Bee](u) Cat",
    "[Bee][] Cat\n\n[bee]: u",
    "[Bee and\nCat](u)",
]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("name", "source"),
    [
        *((name, source) for name in ("a.md", "a.mdx") for source in MARKDOWN),
        ("a.html", '<p>Ant Bee <a\nhref="u">Cat</a>'),
        ("a.rst", "Ant\n\nCat\nBee\n\nDog"),
        ("a.rst", "Head\n====\n- Ant\n\n- Cat\n\n  Bee"),
        ("a.rst", ".. _label:\n\nAnt\n\n   Bee"),
        ("a.tex", "Ant\nBee % note\nCat"),
        ("a.Rnw", "<<>>=\na\n@\nBee\nCat"),
        ("a.typ", "= Ant\n_Bee_ `a\nb` Cat"),
        ("a.typ", '#set document(title: "Ant Bee")'),
        ("a.org", "- Ant\n  /Bee/ \\\\\n  Cat"),
        ("a.adoc", "Ant\nBee\nCat"),
        ("a.adoc", "* Ant\n\n* Bee"),
        ("COMMIT_EDITMSG", "Ant\n\nCat and\nBee"),
        ("a.py", "if a:\n    # Ant and\n    # Bee\n    pass"),
    ],
)
def test_the_edit_ignores_the_word_and_keeps_the_prose(name, source, line_end):
    source = source.replace("\n", line_end)
    edited = with_ignore(source, name)
    assert ignored(edited, name) == "Bee"
    assert repr(read(edited, name).blocks) == repr(read(source, name).blocks)
    assert "\n" not in edited.replace(line_end, "")


@pytest.mark.parametrize("source", MARKDOWN)
def test_the_edit_keeps_the_rendering_of_markdown(source):
    options = pyromark.Options.ENABLE_TABLES
    rendered = pyromark.html(with_ignore(source, "a.md"), options=options)
    assert re.sub("<!--.*?-->", "", rendered) == pyromark.html(source, options=options)


@pytest.mark.parametrize(
    ("name", "source"),
    [("a.txt", "Bee"), ("a.docx", "Bee"), ("a.html", "<title>A Bee"), ("a.py", '"""Bee"""')],
)
def test_there_is_no_edit_where_a_comment_would_show(name, source):
    assert with_ignore(source, name) is None
