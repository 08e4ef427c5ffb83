"""A finding as the editor shows it."""

import re

from lsprotocol import types

from osimlint.lsp.buffer import Buffer
from osimlint.project.finding import Finding

# CommonMark lets a backslash escape any ASCII punctuation.
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


def diagnostic(buffer: Buffer, finding: Finding) -> types.Diagnostic:
    return types.Diagnostic(
        range=buffer.text.range(finding.start, finding.end),
        message=finding.message,
        severity=buffer.settings.severity,
        code=finding.code,
        source="osimlint",
    )


def markup(text: str, *, markdown: bool) -> types.MarkupContent:
    """The text quotes the writer's words, which must not turn into links or emphasis."""
    if markdown:
        escaped = _PUNCTUATION.sub(r"\\\g<0>", text).replace("\n", "  \n")
        return types.MarkupContent(types.MarkupKind.Markdown, escaped)
    return types.MarkupContent(types.MarkupKind.PlainText, text)
