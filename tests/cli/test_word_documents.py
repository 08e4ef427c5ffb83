"""Where a finding is in a .docx, and the copy with comments."""

import json

import docx
import pytest
from docx.oxml.ns import qn


@pytest.fixture
def thesis(tmp_path):
    document = docx.Document()
    document.add_heading("Methods")
    paragraph = document.add_paragraph("Café & <tea> first. You can download the file fo")
    paragraph.add_run(
        "rm the main server. The company has more then ten years of work."
    ).bold = True
    document.save(tmp_path / "thesis.docx")
    return tmp_path / "thesis.docx"


def commented(file):
    """Each comment's text, by the words that it is on."""
    document, covered, opened = docx.Document(file), {}, set()
    for element in document.element.iter():
        if element.tag == qn("w:commentRangeStart"):
            opened.add(int(element.get(qn("w:id"))))
        elif element.tag == qn("w:commentRangeEnd"):
            opened.remove(int(element.get(qn("w:id"))))
        elif element.tag == qn("w:t"):
            covered |= {each: covered.get(each, "") + (element.text or "") for each in opened}
    return {words: document.comments.get(number).text for number, words in covered.items()}


def test_a_finding_has_its_heading_and_sentence(thesis, osimlint):
    sentence = "You can download the file form the main server."
    for _ in ("read", "cached"):
        assert f'from? (under "Methods", in "{sentence}")\n' in osimlint().stdout
    first, _ = json.loads(osimlint("--format", "json").stdout)
    assert (first["heading"], first["sentence"]) == ("Methods", sentence)


@pytest.mark.parametrize("has_comments", [False, True])
def test_the_copy_has_a_comment_on_each_word_and_all_else_as_it_was(thesis, osimlint, has_comments):
    document = docx.Document(thesis)
    if has_comments:
        document.add_comment(document.paragraphs[0].runs, "Too short")
        document.save(thesis)
    before = thesis.read_bytes()
    assert osimlint("--annotate").returncode == 1
    assert thesis.read_bytes() == before
    copy = thesis.with_name("thesis.osimlint.docx")
    assert commented(copy) == {
        "form": "form looks out of place; did you mean from?",
        "then": "then looks out of place; did you mean than?",
    } | ({"Methods": "Too short"} if has_comments else {})
    old, new = document.paragraphs[1], docx.Document(copy).paragraphs[1]
    assert new.text == old.text
    assert "".join(run.text for run in new.runs if run.bold) == old.runs[1].text


def test_an_earlier_copy_is_neither_checked_nor_overwritten(thesis, osimlint):
    (copy := thesis.with_name("thesis.osimlint.docx")).write_text("my own work")
    done = osimlint("--annotate")
    assert (done.returncode, done.stderr.count("\n"), copy.read_text()) == (2, 1, "my own work")
    assert "already there" in done.stderr
