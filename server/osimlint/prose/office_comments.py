"""Adds comments to a copy of a .docx. Its XML is spliced, so that all else stays as it was."""

import io
import posixpath
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple
from xml.sax.saxutils import escape

from osimlint.errors import OsimlintError
from osimlint.prose.office import Paragraph, RunText, office_paragraphs

_COMMENTS = "word/comments.xml"
_CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f"{_SCHEMAS}/wordprocessingml/2006/main"
_RELATION = f"{_SCHEMAS}/officeDocument/2006/relationships/comments"
_NO_RELATIONS = f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships"/>'.encode()
_NO_COMMENTS = f'<w:comments xmlns:w="{_MAIN}"/>'.encode()
_NOTE_NUMBER = re.compile(rb'(?s)<w:(footnote|endnote)Reference [^>]*?w:id="(\d+)".*?</w:r>')
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


class Comment(NamedTuple):
    """On a span of one paragraph. All count from 0."""

    paragraph: int
    start: int
    end: int
    text: str


def with_comments(data: bytes, name: str, comments: Iterable[Comment]) -> bytes:
    paragraphs = office_paragraphs(data, name, "docx")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.namelist()

        def member(name: str, default: bytes = b"") -> bytes:
            return archive.read(name) if name in members else default

        body = paragraphs[0].member
        if f'xmlns:w="{_MAIN}"'.encode() not in member(body):
            raise OsimlintError(f"{name}: not in Word's usual format; save it again as .docx")
        old = member(_COMMENTS, _NO_COMMENTS)
        first = max(map(int, re.findall(rb'w:id="(\d+)"', old)), default=0) + 1
        numbered = dict(enumerate(comments, first))
        xml = _with_marks(member(body), _marks(paragraphs, numbered))
        changed = {body: _with_marks_for_notes(xml, paragraphs, numbered)}
        changed[_COMMENTS] = _appended(old, "".join(map(_comment, numbered.items())))
        if _COMMENTS not in members:
            relations = f"word/_rels/{posixpath.basename(body)}.rels"
            changed[relations] = _appended(
                member(relations, _NO_RELATIONS),
                f'<Relationship Id="osimlint" Type="{_RELATION}" Target="comments.xml"/>',
            )
            changed["[Content_Types].xml"] = _appended(
                member("[Content_Types].xml", b"<Types/>"),
                f'<Override PartName="/{_COMMENTS}" ContentType="{_CONTENT_TYPE}"/>',
            )
        with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as copy:
            for part in dict.fromkeys([*members, *changed]):
                copy.writestr(part, changed.get(part) or member(part))
    return out.getvalue()


Marks = dict[int, tuple[RunText, list[tuple[int, str]]]]
"""By where a text element starts: its text, and the XML that goes at places in it."""


def _marks(paragraphs: list[Paragraph], comments: dict[int, Comment]) -> Marks:
    marks: Marks = {}
    for number, comment in comments.items():
        paragraph = paragraphs[comment.paragraph]
        if paragraph.note:
            continue
        covered = list(_covered(paragraph, comment))
        (first, start, _), (last, _, end) = covered[0], covered[-1]
        for text, place, xml in (
            (first, start, f'<w:commentRangeStart w:id="{number}"/>'),
            (last, end, f'<w:commentRangeEnd w:id="{number}"/>{_reference(number)}'),
        ):
            marks.setdefault(text.start, (text, []))[1].append((place, xml))
    return marks


def _covered(paragraph: Paragraph, comment: Comment) -> Iterator[tuple[RunText, int, int]]:
    """The texts that the comment's span touches, and its edges as places in each."""
    starts = accumulate(map(len, paragraph.parts), initial=0)
    for part, at in zip(paragraph.parts, starts, strict=False):
        if isinstance(part, RunText) and at < comment.end and comment.start < at + len(part):
            yield part, max(comment.start - at, 0), min(comment.end - at, len(part))


def _with_marks(xml: bytes, marks: Marks) -> bytes:
    """A mark stands between runs, so its run is closed there and opened again."""
    parts, kept = [], 0
    for start, (text, places) in sorted(marks.items()):
        parts.append(xml[kept:start])
        done = 0
        for place, mark in sorted(places, key=lambda each: each[0]):
            parts += [f"{_text(text[done:place])}</w:r>{mark}".encode(), xml[text.run_opening]]
            done = place
        parts.append(_text(text[done:]).encode())
        kept = xml.index(b">", text.end_tag) + 1
    return b"".join([*parts, xml[kept:]])


def _with_marks_for_notes(
    xml: bytes, paragraphs: list[Paragraph], comments: dict[int, Comment]
) -> bytes:
    """LibreOffice refuses a file with a comment inside a note, so it goes on the note's number."""
    marks: dict[tuple[str, ...], str] = defaultdict(str)
    for number, comment in comments.items():
        if note := paragraphs[comment.paragraph].note:
            marks[note] += _reference(number)
    return _NOTE_NUMBER.sub(
        lambda found: found[0] + marks[found[1].decode(), found[2].decode()].encode(), xml
    )


def _reference(number: int) -> str:
    return f'<w:r><w:commentReference w:id="{number}"/></w:r>'


def _text(text: str) -> str:
    return f'<w:t xml:space="preserve">{escape(text)}</w:t>'


def _comment(numbered: tuple[int, Comment]) -> str:
    number, comment = numbered
    return (
        f'<w:comment w:id="{number}" w:author="osimlint" w:initials="o">'
        f"<w:p><w:r>{_text(_NOT_IN_XML.sub(' ', comment.text))}</w:r></w:p></w:comment>"
    )


def _appended(xml: bytes, children: str) -> bytes:
    """With more children at the end of its root element, which may be empty."""
    head, mark, last = xml.rstrip().rpartition(b"<")
    if last.startswith(b"/"):
        return head + children.encode() + mark + last
    name = last.removesuffix(b"/>").split()[0]
    return b"%s<%s>%s</%s>" % (head, last.removesuffix(b"/>"), children.encode(), name)
