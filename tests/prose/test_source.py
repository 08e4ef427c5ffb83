import codecs
import io
import random
import zipfile

import pytest

from osimlint.errors import OsimlintError
from osimlint.project.sources import SIZE_LIMIT, decode_source, load_source
from osimlint.prose import office
from osimlint.prose.errors import NotProseError, TooLargeError, UnreadableError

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
        ("Le café était fermé, hélas.", "cp1252"),
        ("Žižek wrote it.", "cp1252"),
    ],
    ids=["markup", "French", "bytes that Turkish lacks"],
)
def test_the_language_tells_the_code_page(text, encoding):
    assert decode_source(text.encode(encoding), "a.txt").text == text


def test_a_fix_is_written_in_the_turkish_code_page():
    source = decode_source("Yarın sis var.".encode("cp1254"), "a.txt")
    assert source.edited([(6, 9, "şiş")]) == "Yarın şiş var.".encode("cp1254")


def test_a_fix_that_the_encoding_lacks_is_refused():
    with pytest.raises(OsimlintError, match="save it as UTF-8"):
        decode_source("café au lait".encode("cp1252"), "a.txt").edited([(0, 4, "ğ")])


def test_a_fix_to_an_ascii_file_is_written_in_utf8():
    assert decode_source(b"Bir sis.", "a.txt").edited([(4, 7, "şiş")]) == "Bir şiş.".encode()


def test_a_file_whose_other_bytes_would_change_is_not_rewritten():
    # Windows has this sign twice, and writes it as 81 E0.
    source = decode_source(b'<meta charset="windows-31j">\x87\x90 then', "a.html")
    with pytest.raises(OsimlintError, match="cannot be rewritten exactly"):
        source.edited([(30, 34, "than")])


@pytest.mark.parametrize(
    ("declaration", "encoding", "words"),
    [
        ('<meta charset="shift_jis">', "shift_jis", "東京"),
        ("<META CHARSET=koi8-r>", "koi8-r", "да"),
        ('<meta http-equiv="Content-Type" content="text/html; charset=iso-8859-2">', "l2", "łąka"),
        ('<?xml version="1.0" encoding="windows-1254"?>', "cp1254", "Iğdır"),
        ('<meta charset="iso-8859-1">', "cp1252", "it’s"),
        ('<meta charset="iso-8859-1">', "utf-16", "Iğdır"),
    ],
)
def test_html_is_read_in_the_encoding_that_it_declares(declaration, encoding, words):
    text = f"{declaration}<p>The sign says {words} in large letters.</p>"
    assert decode_source(text.encode(encoding), "a.html").text == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (
            "“Yes.”\r\n\r\n".encode() + b"It costs \xa35.",
            "line 3: the byte 0xA3 is not valid UTF-8",
        ),
        (b"\xfe\n" + "Işıklar söndü.".encode(), "line 1: the byte 0xFE is not valid UTF-8"),
        (codecs.BOM_UTF8 + b"A\n" + b"caf\xe9 " * 30, "line 2: the byte 0xE9 is not valid UTF-8"),
        ("A café.\rIt’".encode()[:-1], "line 2: the byte 0xE2 is not valid UTF-8"),
        ("One\nTwo".encode("utf-16")[:-1], "line 2: the byte 0x6F is not valid UTF-16"),
        (b"A line of text.\n" * 40 + b"\0", "line 41: a zero byte"),
        (
            ("That’s the menu.\n" * 30 + "İki kişi.").encode("cp1254"),
            "line 31: the encoding is unclear",
        ),
    ],
)
def test_damaged_or_ambiguous_text_is_refused_with_its_line(data, cause):
    with pytest.raises(NotProseError, match=rf"a\.txt: {cause}"):
        decode_source(data, "a.txt")


def test_a_stray_byte_anywhere_in_utf8_is_refused():
    rng = random.Random(0)
    for _ in range(60):
        before, after = ("".join(rng.choices(SCRAPS, k=rng.randint(0, 9))) for _ in range(2))
        data = f"{before} é ".encode() + bytes([rng.randrange(128, 256)]) + f" {after}".encode()
        with pytest.raises(NotProseError, match="not valid UTF-8"):
            decode_source(data, "a.txt")


def test_a_code_page_may_spell_a_utf8_letter_by_chance():
    text = "Şirketin açıklaması dün akşam yayımlandı. " * 5 + "KOÇ’un payı düştü."
    assert decode_source(text.encode("cp1254"), "a.txt").text == text


def test_binary_data_is_not_prose():
    with pytest.raises(NotProseError, match=r"a\.txt: binary data"):
        decode_source(b"\x89PNG\r\n\x1a\n\0\0", "a.txt")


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
