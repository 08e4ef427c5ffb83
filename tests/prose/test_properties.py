"""Seeded properties of offsets and readers."""

import json
import random
import re
import textwrap
import time
import unicodedata
from pathlib import Path

import pytest

from osimlint.prose.block import normalise
from osimlint.prose.errors import UnclosedError
from osimlint.prose.formats import FORMATS, format_for_path, read_prose
from osimlint.prose.lines import LineIndex
from osimlint.prose.readers import commonmark

WORDS = ["the", "ferry", "left", "harbour", "café", "naïve", "don't", "Zoë", "of", "quay", "😀"]
WORD = re.compile(r"[\w']+")
# How each format marks up a word, and what it puts around a wrapped paragraph's lines.
STYLES = {
    "a.txt": ([], [("", ""), ("> ", "> "), ("- ", "  ")]),
    "a.md": (["*%s*", "**%s**", "[%s](u)", "<b>%s</b>"], [("", ""), ("> ", "> "), ("1. ", "   ")]),
    "a.mdx": (["_%s_", "<B c={1}>%s</B>"], [("", ""), ("     ", "     ")]),
    "a.rst": (["*%s*", "`%s\x01<u>`_"], [("", ""), ("- ", "  "), (".. note:: ", "   ")]),
    "a.tex": (["\\emph{%s}", "{\\bf\x01%s}"], [("", ""), ("\\item ", "  ")]),
    "a.html": (["<em>%s</em>", "<a\x01href='u'>%s</a>"], [("<p>", "  "), ("<li>", "")]),
    "a.adoc": (["*%s*", "__%s__", "https://u[%s]"], [("", ""), ("* ", "  ")]),
    "a.org": (["/%s/", "*%s*", "[[u][%s]]"], [("", ""), ("- ", "  ")]),
    "a.typ": (["*%s*", "#emph[%s]", '#link("u")[%s]'], [("", ""), ("- ", "  ")]),
    "a.py": ([], [("# ", "# "), ("    # ", "    # ")]),
}
SAVINGS = [
    lambda text: text.replace("\n", "\r\n"),
    lambda text: re.sub("\r?\n", "\r", text),
    lambda text: unicodedata.normalize("NFD", text),
    lambda text: re.sub(r"(?<=n)'(?=t)", "’", text),
    lambda text: text.replace("harbour", "har\u00adbour\u200b").replace("of ", "of\u00a0"),
    lambda text: "\ufeff" + text,
]
MARKUP = [
    *"\n\n\n   \t*_`$\\{}[]()<>|#%&:;=+-.'\"~!/\r\0\u00ad\u0301é😀",
    *["word", " two words ", "\n\n", "```", "\n- ", "\n> ", "\n    ", "<!--", "-->", "<code>"],
    *["::", "\n.. note:: ", "\n== ==\n", "\n+--+--+\n", "\n|===\n", "\n----\n", "\\begin{a}"],
    *["\\title", "&amp;", "<![", "osimlint: off", "\n# ", '"""', "{{", "}}", "<div>", "\n: "],
    *["](u)", "![", "\n#+begin_src\n", "[[", "]]", "[fn::", "#a[", "\n<<>>=", "\n@\n", ' alt="'],
]


def read(source, name):
    return read_prose(source, format_for_path(name), Path(name)).blocks


def document(rng, name):
    """Some paragraphs, and their source in a format."""
    marks, margins = STYLES[name]
    paragraphs, sources = [], []
    for _ in range(4):
        words = ["So", *rng.choices(WORDS, k=rng.randint(3, 60)), "ends"]
        marked = [rng.choice(marks) % w if marks and rng.random() < 0.2 else w for w in words]
        first, later = rng.choice(margins)
        wrapped = textwrap.fill(
            " ".join(marked) + ".",
            rng.randint(50, 90),
            initial_indent=first,
            subsequent_indent=later,
        )
        paragraphs.append(" ".join(words) + ".")
        sources.append(wrapped.replace("\x01", " "))
    return paragraphs, "\n\n".join(sources)


@pytest.mark.parametrize("name", STYLES)
def test_markup_wrapping_and_saving_change_neither_text_nor_positions(name):
    rng = random.Random(name)
    for _ in range(25):
        paragraphs, source = document(rng, name)
        for save in SAVINGS:
            source = save(source) if rng.random() < 0.3 else source
        blocks = read(source, name)
        assert [block.text for block in blocks] == paragraphs
        reached = 0
        for block in blocks:
            for word in WORD.finditer(block.text):
                start, end = block.source_span(*word.span())
                assert start >= reached
                assert normalise(source[start:end]) == word[0]
                assert source[end - 1] != "\u200b"
                assert block.is_verbatim(*word.span())
                reached = end


@pytest.mark.parametrize("format", FORMATS, ids=lambda format: format.name)
def test_any_jumble_of_markup_is_read_and_maps_into_the_source(format):
    rng = random.Random(format.name)
    # Typst's parser starts a process for each text.
    for _ in range(60 if format.name == "typst" else 300):
        source = "".join(rng.choices(MARKUP, k=rng.randint(0, 40)))
        if format.name == "notebook":
            cell = {"cell_type": "markdown", "source": source.splitlines(keepends=True)}
            source = json.dumps({"cells": [cell]}, ensure_ascii=rng.random() < 0.5)
        try:
            blocks = read_prose(source, format, Path("a.py")).blocks
        except UnclosedError:
            continue
        for block in blocks:
            assert block.text == normalise(block.text)
            assert 0 <= block.start <= len(source)
            for offset in range(len(block.text)):
                start, end = block.source_span(offset, offset + 1)
                assert 0 <= start <= end <= len(source), source
            for word in re.finditer("words", re.sub("`.*`", lambda c: " " * len(c[0]), block.text)):
                assert source[slice(*block.source_span(*word.span()))] == "words", source


def test_markdown_read_in_parts_equals_markdown_read_whole(monkeypatch):
    rng = random.Random(1)
    lines = ["", "", "", "some text", "- an item", "  more", "    deep", "```", "<!--", "-->"]
    lines += ["<div>", "<pre>", "</pre>", "> quote", "# head", "a | b", "-|-", "===", "1. one"]
    sources = ["\n".join(rng.choices(lines, k=14)) for _ in range(500)]

    def outcome(source):
        try:
            return repr(read(source, "a.md"))
        except UnclosedError as error:
            return str(error)

    in_parts = [outcome(source) for source in sources]
    monkeypatch.setattr(commonmark, "_PART_END", re.compile("(?!)"))
    for source, blocks in zip(sources, in_parts, strict=True):
        assert blocks == outcome(source), source


@pytest.mark.parametrize("name", STYLES)
def test_one_endless_line_is_read_in_a_moment(name):
    source = "# " * (name == "a.py") + "the ferry left the harbour " * 20_000
    started = time.process_time()
    [block] = read(source, name)
    assert block.source_span(len(block.text) - 7, len(block.text))[1] == len(source) - 1
    assert time.process_time() - started < 3


def test_lines_and_columns_lead_back_to_their_offsets():
    rng = random.Random(2)
    for _ in range(100):
        lines = ["".join(rng.choices("a😀\f\u2028\x85", k=rng.randint(1, 4))) for _ in range(4)]
        text = "".join(line + rng.choice(["\n", "\r\n", "\r"]) for line in lines)
        index = LineIndex(text)
        for number, line in enumerate(lines, 1):
            start, end = index.line_span(number)
            assert text[start:end] == line
            assert index.position(end) == (number, len(line) + 1)
            assert index.offset(number, 2) == start + 1
            assert index.offset(number, 99) == end
        assert index.offset(99, 1) == len(text)
