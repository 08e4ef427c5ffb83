"""A document that is open in the editor, and the findings on show in it."""

from collections.abc import Iterable
from dataclasses import replace
from time import monotonic

from lsprotocol import types

from osimlint.engine.check import Check
from osimlint.engine.finding import Finding
from osimlint.lsp.sentence import unfinished_sentence
from osimlint.lsp.settings import EditorSettings
from osimlint.lsp.text import Text, well_formed
from osimlint.lsp.uris import path_of
from osimlint.project.config import Config
from osimlint.prose.source import Splice

TYPING_PAUSE = 1.5


class Buffer:
    def __init__(self, item: types.TextDocumentItem, encoding: str) -> None:
        self.uri = item.uri
        self.path = path_of(item.uri)
        self.language_id = str(getattr(item.language_id, "value", item.language_id))
        self.version = item.version
        self.text = Text(well_formed(item.text), encoding)
        self.cursor = 0
        """Where the last edit ended."""
        self.typing_until = 0.0
        """When the writer counts as having paused."""
        self.is_mid_word = False
        """Whether the last edit typed a letter or only deleted, so that more may follow at once."""
        self.settings = EditorSettings()
        self.config = Config()
        self.check: Check | None = None
        """Of this very version."""
        self.shown: list[Finding] = []
        """Their offsets follow each edit, so quick fixes need not wait for the next check."""
        self.holds_back = False
        self.ignored: set[str] = set()
        """The contexts of findings to hide, for a text that has no file."""

    def edit(self, version: int, changes: Iterable[types.TextDocumentContentChangeEvent]) -> None:
        self.text, splices = self.text.changed(changes)
        self.version = version
        self.check = None
        self.shown = [moved for each in self.shown if (moved := _moved(each, splices))]
        if splices:
            self.cursor = splices[-1].start + len(splices[-1].new)
            self.is_mid_word = splices[-1].new[-1:].isalnum() or not splices[-1].new
            self.typing_until = monotonic() + TYPING_PAUSE

    def show(self, findings: list[Finding]) -> None:
        """Put findings on show, except new ones in a sentence that is still being typed."""
        is_typing = monotonic() < self.typing_until
        held = unfinished_sentence(self.text.content, self.cursor) if is_typing else ()
        old = {(each.start, each.word) for each in self.shown}
        findings = [each for each in findings if each.context not in self.ignored]
        self.shown = [
            each for each in findings if each.start not in held or (each.start, each.word) in old
        ]
        self.holds_back = len(self.shown) < len(findings)

    def shown_in(self, span: types.Range) -> list[Finding]:
        start, end = self.text.offset(span.start), self.text.offset(span.end)
        return [each for each in self.shown if each.start <= end and start <= each.end]


def _moved(finding: Finding, splices: list[Splice]) -> Finding | None:
    """Where a finding is after some edits, unless they changed its word."""
    first, length = finding.start, finding.end - finding.start
    for start, end, new in splices:
        if start > first + length or (start == first + length and not new[:1].isalnum()):
            continue
        if end > first or (end == first and new[-1:].isalnum()):
            return None
        first += len(new) - (end - start)
    return finding if first == finding.start else replace(finding, start=first, end=first + length)
