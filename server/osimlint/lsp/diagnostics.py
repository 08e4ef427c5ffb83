"""A finding as the editor shows it."""

import re
from collections.abc import Iterable

from lsprotocol import types

from osimlint.engine.document import Document
from osimlint.engine.finding import Finding
from osimlint.lsp.buffer import Buffer
from osimlint.lsp.settings import EditorSettings
from osimlint.lsp.text import Text

# CommonMark lets a backslash escape any ASCII punctuation.
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


def diagnostic(buffer: Buffer, finding: Finding) -> types.Diagnostic:
    return _diagnostic(finding, buffer.text.range(*finding.span), buffer.settings)


def unopened_diagnostics(
    document: Document, findings: Iterable[Finding], settings: EditorSettings, encoding: str
) -> list[types.Diagnostic]:
    """Where a line of the file would mean nothing to the writer, the message has the place."""
    text, diagnostics = Text(document.text, encoding), []
    for finding in findings:
        is_text = document.format.rewritable
        span = text.range(*finding.span) if is_text else text.range(0, 0)
        diagnostics.append(made := _diagnostic(finding, span, settings))
        if finding.cell or not is_text:
            made.message = f"{finding.position}: {finding.message}{finding.whereabouts}"
    return diagnostics


def _diagnostic(finding: Finding, span: types.Range, settings: EditorSettings) -> types.Diagnostic:
    return types.Diagnostic(
        range=span,
        message=finding.message,
        severity=settings.severity,
        code=finding.code,
        source="osimlint",
    )


def markup(text: str, *, markdown: bool) -> types.MarkupContent:
    """The text quotes the writer's words, which must not turn into links or emphasis."""
    if markdown:
        escaped = _PUNCTUATION.sub(r"\\\g<0>", text).replace("\n", "  \n")
        return types.MarkupContent(types.MarkupKind.Markdown, escaped)
    return types.MarkupContent(types.MarkupKind.PlainText, text)
