"""The paragraphs of .docx and .odt documents."""

import io
import re
import zipfile
import zlib
from dataclasses import dataclass
from typing import NamedTuple
from xml.parsers import expat

from osimlint.prose.block import normalise
from osimlint.prose.errors import NotProseError, TooLargeError
from osimlint.prose.reading import as_context

# A word processor writes about ten bytes of XML for each letter.
UNPACKED_LIMIT = 50_000_000
# A table inside a table adds three levels, and a text box about ten.
DEPTH_LIMIT = 500
ELEMENT_LIMIT = 3_000_000
# The whole name must say so: "Code of Conduct" and "Dress Code" are prose.
_CODE_STYLE = re.compile(
    r"(?:html|inline|source|sample|program|computer)?"
    r"(?:code|verbatim|preformatted|teletype|typewriter)"
    r"(?:block|listing|sample|example|snippet|line|inline|text|style|paragraph|char(?:acter)?|\d)*+"
)
_NAME_SEPARATOR = re.compile(r"_20_|[ _-]")
_STYLES = "word/styles.xml"
_STYLE_ID = re.compile(rb'w:styleId="([^"]*+)"')
_HEADING_STYLE = re.compile(rb'(?i)w:name w:val="(?:heading \d|title)"|w:outlineLvl w:val="[0-8]')
_LINE_ENDS_AS_SPACES = str.maketrans("\r\n", "  ")
_DAMAGE = (zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, OSError)
# zipfile raises these for encrypted members and odd headers, and expat for odd encodings.
_UNSUPPORTED = (RuntimeError, ValueError, LookupError)


@dataclass(frozen=True)
class _Vocabulary:
    """Elements are named without their namespaces, which differ between versions of a format."""

    body: str
    notes: tuple[str, ...]
    paragraphs: set[str]
    text_holders: set[str]
    characters: dict[str, str]
    hidden: set[str]


_VOCABULARIES = {
    "docx": _Vocabulary(
        body=r"word/document\d*\.xml",
        notes=("word/footnotes.xml", "word/endnotes.xml"),
        paragraphs={"p"},
        text_holders={"t"},
        characters={
            **dict.fromkeys(("tab", "ptab", "br", "cr"), " "),
            "noBreakHyphen": "-",
            "oMath": as_context(""),
        },
        hidden={"del", "moveFrom", "Fallback", "oMath", "tabs", "pPrChange", "rPrChange"},
    ),
    "odt": _Vocabulary(
        body=r"content\.xml",
        notes=(),
        paragraphs={"p", "h"},
        text_holders={"p", "h"},
        characters={**dict.fromkeys(("s", "tab", "line-break"), " "), "object": as_context("")},
        hidden={"tracked-changes", "annotation", "note-citation", "object", "image", "desc"},
    ),
}


class RunText(str):
    """The text of one element in a .docx, with its place in the bytes of the XML."""

    start: int
    end_tag: int
    run_opening: slice
    """The start tag and the properties of its run."""


class Paragraph(NamedTuple):
    parts: list[str]
    member: str
    heading: str | None
    """The nearest one above it. A note or a text box has none."""
    note: tuple[str, str] | None = None
    """In a .docx, the kind and the id of the note that it is in."""

    @property
    def text(self) -> str:
        return "".join(self.parts).translate(_LINE_ENDS_AS_SPACES)


def office_paragraphs(data: bytes, name: str, format_name: str) -> list[Paragraph]:
    """The body's in order, followed by those of its text boxes and notes."""
    vocabulary = _VOCABULARIES[format_name]
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.namelist()
            parts = [member for member in members if re.fullmatch(vocabulary.body, member)][:1]
            if not parts:
                raise zipfile.BadZipFile("it has no body")
            parts += [part for part in vocabulary.notes if part in members]
            # zipfile never unpacks more than a member's declared size.
            if sum(archive.getinfo(part).file_size for part in parts) > UNPACKED_LIMIT:
                raise TooLargeError(
                    f"{name}: over the size limit of {UNPACKED_LIMIT // 10**6} MB when unpacked;"
                    " split or exclude it"
                )
            styles = _heading_styles(_unpacked(archive, _STYLES) if _STYLES in members else b"")
            paragraphs = []
            for part in parts:
                reader = _Paragraphs(vocabulary, name, part, styles)
                paragraphs += reader.read(_unpacked(archive, part))
            return paragraphs
    except (*_DAMAGE, *_UNSUPPORTED) as error:
        raise NotProseError(
            f"{name}: damaged, locked with a password or not a .{format_name} file ({error})"
        ) from error


def _unpacked(archive: zipfile.ZipFile, part: str) -> bytes:
    # Both formats allow only these methods, and zipfile bounds the memory of no other.
    if archive.getinfo(part).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("it is packed by an unusual method")
    with archive.open(part) as file:
        return file.read(UNPACKED_LIMIT)


def _heading_styles(xml: bytes) -> set[str]:
    """Word translates a style's id, but not its name."""
    return {
        found[1].decode()
        for style in xml.split(b"<w:style ")[1:]
        if _HEADING_STYLE.search(style) and (found := _STYLE_ID.search(style))
    }


def _is_code_style(name: str) -> bool:
    # "Source Text" is LibreOffice's. In Word it would be the writer's own, as for a translation.
    bare = _NAME_SEPARATOR.sub("", name).lower()
    return name == "Source_20_Text" or bool(_CODE_STYLE.fullmatch(bare))


@dataclass(slots=True)
class _Element:
    name: str
    paragraph: list[str]
    first_part: int
    start: int = 0
    content_start: int = 0
    """In bytes. A run's content follows its properties."""
    is_heading: bool = False
    holds_text: bool = False
    is_hidden: bool = False
    is_code: bool = False


class _Paragraphs:
    def __init__(
        self, vocabulary: _Vocabulary, file_name: str, member: str, heading_styles: set[str]
    ) -> None:
        self._member = member
        self._heading_styles = heading_styles
        self._heading: str | None = None
        self._note: tuple[str, str] | None = None
        self._parser = expat.ParserCreate()
        self._file_name = file_name
        self._elements = 0
        self._parent_styles: dict[str, str] = {}
        self._vocabulary = vocabulary
        self._open = [_Element("", [], 0)]
        self._depth = 0
        self._body: list[Paragraph] = []
        self._nested: list[Paragraph] = []

    def read(self, xml: bytes) -> list[Paragraph]:
        parser = self._parser
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text
        parser.EntityDeclHandler = self._refuse_entities
        # In small pieces, expat before 2.6 takes quadratic time over one long tag.
        parser.Parse(xml, True)
        return self._body + self._nested

    def _refuse_entities(self, *_declaration: object) -> None:
        raise ValueError("it declares XML entities")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        vocabulary, parent, name = self._vocabulary, self._open[-1], tag.rpartition(":")[2]
        self._count_element()
        if name in ("footnote", "endnote"):
            self._note = name, attributes.get("w:id", "")
        elif tag == "style:style":
            # An automatic style, such as P1, is a named one with some direct formatting.
            own = attributes.get("style:name", "")
            self._parent_styles[own] = attributes.get("style:parent-style-name", own)
        style = attributes.get("text:style-name")
        if name in vocabulary.characters and not parent.is_hidden:
            parent.paragraph.append(vocabulary.characters[name])
        paragraph = [] if name in vocabulary.paragraphs else parent.paragraph
        self._depth += name in vocabulary.paragraphs
        self._open.append(
            _Element(
                name,
                paragraph,
                len(paragraph),
                start := self._parser.CurrentByteIndex,
                is_heading=tag == "text:h",
                holds_text=name in vocabulary.text_holders
                or (parent.holds_text and tag.startswith("text:")),
                is_hidden=parent.is_hidden or name in vocabulary.hidden,
                is_code=style is not None and _is_code_style(self._parent_styles.get(style, style)),
            )
        )
        if name != "rPr":
            parent.content_start = parent.content_start or start
        # Word names a style inside the properties of the paragraph or run that has it.
        if name in ("pStyle", "rStyle") and _is_code_style(attributes.get("w:val", "")):
            self._open[-3].is_code = True
        elif name == "pStyle" and attributes.get("w:val") in self._heading_styles:
            self._open[-3].is_heading = True

    def _count_element(self) -> None:
        self._elements += 1
        if len(self._open) > DEPTH_LIMIT:
            raise TooLargeError(
                f"{self._file_name}: its XML is nested over the limit of {DEPTH_LIMIT} levels"
            )
        if self._elements > ELEMENT_LIMIT:
            raise TooLargeError(
                f"{self._file_name}: over the limit of {ELEMENT_LIMIT:,} XML elements;"
                " split or exclude it"
            )

    def _text(self, text: str) -> None:
        element = self._open[-1]
        if element.holds_text and not element.is_hidden:
            element.paragraph.append(text)

    def _end(self, _tag: str) -> None:
        element = self._open.pop()
        parts, first = element.paragraph, element.first_part
        if element.name == "t" and len(parts) > first:
            text, run = RunText("".join(parts[first:])), self._open[-1]
            text.start, text.end_tag = element.start, self._parser.CurrentByteIndex
            text.run_opening = slice(run.start, run.content_start)
            parts[first:] = [text]
        if element.is_code and len(parts) > first:
            parts[first:] = [as_context("".join(parts[first:]))]
        if element.name in self._vocabulary.paragraphs:
            self._depth -= 1
            if element.is_hidden:
                return
            if self._depth:
                self._nested.append(Paragraph(parts, self._member, None, self._note))
                return
            if element.is_heading:
                self._heading = normalise("".join(parts)) or self._heading
            self._body.append(Paragraph(parts, self._member, self._heading, self._note))
