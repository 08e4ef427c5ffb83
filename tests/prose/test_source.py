import codecs
import io
import random
import zipfile

import pytest

from osimlint.errors import OsimlintError
from osimlint.prose import office
from osimlint.prose.source import (
    SIZE_LIMIT,
    NotProseError,
    TooLargeError,
    UnreadableError,
    decode_source,
    load_source,
)

ENCODINGS = [
    (b"", "utf-8"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (b"", "cp1252"),
]
SCRAPS = [
    "café ",
    "It’s ",
    "“so” ",
    "a\u00adb\u00adc ",
    "\u00a0x",
    "£5 ",
    "—a",
    "\r\n",
    "\r",
    "ok ",
]


@pytest.mark.parametrize(("mark", "encoding"), ENCODINGS)
def test_short_files_are_decoded_and_edited_in_their_own_encoding(mark, encoding):
    rng = random.Random(encoding)
    for _ in range(150):
        before, after = ("".join(rng.choices(SCRAPS, k=rng.randint(0, 3))) for _ in range(2))
        source = decode_source(mark + f"{before}then a{after}".encode(encoding), "a.txt")
        assert source.text == f"{before}then a{after}"
        start = len(before)
        edited = source.edited([(start + 5, start + 6, "an"), (start, start + 4, "than")])
        assert edited == mark + f"{before}than an{after}".encode(encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_at_the_end_of_a_long_file_counts(encoding):
    text = "word " * 100_000 + "café."
    assert decode_source(text.encode(encoding), "a.txt").text == text


@pytest.mark.parametrize("data", [b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE])
def test_an_empty_file_has_no_text(data):
    assert decode_source(data, "a.txt").text == ""


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("<p>Işık ağır ağır söndü.</p>", "cp1254"),
        ("The menu’s first line:\n" * 300 + "İki kişilik yer ayırttık.", "cp1254"),
        ("Það er gott að sjá þig.\nVið erum með þér.", "cp1252"),
        ("The Alþingi met at Þingvellir.", "cp1252"),
        ("Žižek wrote it.", "cp1252"),
    ],
    ids=["markup", "among English", "Icelandic", "Icelandic names", "bytes that Turkish lacks"],
)
def test_the_language_tells_the_code_page(text, encoding):
    assert decode_source(text.encode(encoding), "a.txt").text == text


def test_a_fix_may_bring_the_first_letter_that_only_the_turkish_code_page_has():
    source = decode_source("Bu çok güzel bir sis.".encode("cp1254"), "a.txt")
    assert source.edited([(17, 20, "şiş")]) == "Bu çok güzel bir şiş.".encode("cp1254")


def test_a_fix_that_the_encoding_lacks_is_refused():
    with pytest.raises(OsimlintError, match="save it as UTF-8"):
        decode_source("café au lait".encode("cp1252"), "a.txt").edited([(0, 4, "ğ")])


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0", b"\x81\x8d", "a b".encode("utf-16-le")])
def test_binary_data_is_not_prose(data):
    with pytest.raises(NotProseError, match=r"a\.txt: binary data"):
        decode_source(data, "a.txt")


def test_a_file_over_the_limit_is_refused(tmp_path):
    with (tmp_path / "a.txt").open("wb") as file:
        file.truncate(SIZE_LIMIT + 1)
    with pytest.raises(TooLargeError, match=r"a\.txt: over the size limit of 20 MB"):
        load_source(tmp_path / "a.txt")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(UnreadableError, match=r"a\.txt: No such file"):
        load_source(tmp_path / "a.txt")


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def test_docx_has_one_paragraph_a_line():
    code = '<w:rStyle w:val="VerbatimChar"/>'
    body = f"""<w:document><w:body>
        <w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>{run("Ca")}{run("fé")}<w:r><w:br/></w:r>
            <w:del>{run("no")}</w:del><w:ins>{run("runs ")}</w:ins>{run("ls", code)}
            <w:r><w:instrText>no</w:instrText><w:txbxContent><w:p>{run("Box")}</w:p></w:txbxContent>
            </w:r><m:oMath><m:r><m:t>no</m:t></m:r></m:oMath></w:p>
        <w:p/>
        <w:tbl><w:tr><w:tc><w:p>{run("Cell")}</w:p></w:tc></w:tr></w:tbl>
    </w:body></w:document>"""
    notes = f"<w:footnotes><w:p>{run('Note')}</w:p></w:footnotes>"
    data = zipped({"word/document.xml": body, "word/footnotes.xml": notes})
    source = decode_source(data, "a.docx")
    assert source.text == "Café runs `ls``x`\n\nCell\nBox\nNote\n"
    with pytest.raises(OsimlintError, match="cannot be rewritten"):
        source.edited([])


def test_odt_has_one_paragraph_a_line():
    body = (
        "<office:text><text:tracked-changes><text:p>no</text:p></text:tracked-changes>"
        "<text:h>Head</text:h><text:p>One<text:s/><text:span>two</text:span><text:note>"
        "<text:note-citation>1</text:note-citation><text:note-body><text:p>Note</text:p>"
        "</text:note-body></text:note><office:annotation><text:p>no</text:p></office:annotation>"
        '\nthree</text:p><text:p text:style-name="Preformatted_20_Text">ls</text:p></office:text>'
    )
    text = decode_source(zipped({"content.xml": body}), "a.odt").text
    assert text == "Head\nOne two three\n`ls`\nNote\n"


@pytest.mark.parametrize(
    "data",
    [
        b"plain text",
        zipped({"other.xml": "<a/>"}),
        zipped({"content.xml": "<a>"}),
        zipped({"content.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}),
    ],
    ids=["no archive", "no body", "cut short", "entities"],
)
def test_a_damaged_document_is_not_prose(data):
    with pytest.raises(NotProseError, match=r"a\.odt: damaged"):
        decode_source(data, "a.odt")


def test_a_zip_bomb_is_refused(monkeypatch):
    monkeypatch.setattr(office, "UNPACKED_LIMIT", 10**6)
    with pytest.raises(TooLargeError, match="1 MB when unpacked"):
        decode_source(zipped({"content.xml": " " * (10**6 + 1)}), "a.odt")
