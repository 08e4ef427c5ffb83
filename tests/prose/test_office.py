"""Styles and limits in .docx and .odt documents."""

import io
import zipfile

import pytest

from osimlint.project.sources import decode_source
from osimlint.prose import office
from osimlint.prose.errors import NotProseError, TooLargeError


def text_of(xml, kind, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        archive.writestr("word/document.xml" if kind == "docx" else "content.xml", xml)
    return decode_source(data.getvalue(), f"a.{kind}").text


@pytest.mark.parametrize(
    ("style", "expected"),
    [
        *[(name, "Text\n") for name in ["CodeofEthics", "DressCode", "Codex", "VerbatimQuote"]],
        *[(name, "`Text`\n") for name in ["Code", "CodeBlock2", "HTMLPreformatted", "SourceCode"]],
    ],
)
def test_a_style_is_code_only_if_its_whole_name_says_so(style, expected):
    xml = f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>Text</w:t></w:r></w:p>'
    assert text_of(xml, "docx") == expected


def test_direct_formatting_leaves_a_code_style_in_force():
    xml = (
        '<a><style:style style:name="P1" style:parent-style-name="Preformatted_20_Text"/>'
        '<text:p text:style-name="P1">ls</text:p><text:p text:style-name="P2">Text</text:p></a>'
    )
    assert text_of(xml, "odt") == "`ls`\nText\n"


def test_nesting_is_refused_past_its_limit():
    def nested(depth):
        return "<a>" * (depth - 2) + "<w:p><w:t>Text</w:t></w:p>" + "</a>" * (depth - 2)

    assert text_of(nested(500), "docx") == "Text\n"
    with pytest.raises(TooLargeError, match=r"a\.docx: .* limit of 500 levels"):
        text_of(nested(501), "docx")


def test_too_many_elements_are_refused(monkeypatch):
    monkeypatch.setattr(office, "ELEMENT_LIMIT", 1000)
    with pytest.raises(TooLargeError, match="1,000 XML elements"):
        text_of(f"<a>{'<w:p/>' * 1000}</a>", "docx")


def test_packing_that_no_word_processor_uses_is_refused():
    with pytest.raises(NotProseError, match="unusual method"):
        text_of("<a/>", "docx", zipfile.ZIP_BZIP2)
