"""The quick fixes on offer at a place. Whatever is slow waits, as a command, to be chosen."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from lsprotocol import types

from osimlint.lsp.buffer import Buffer
from osimlint.lsp.diagnostics import diagnostic
from osimlint.lsp.editor import Editor
from osimlint.lsp.projects import format_of
from osimlint.lsp.text import Splice
from osimlint.project.config import user_config_file
from osimlint.project.finding import Finding
from osimlint.project.rewrite import confident_fixes
from osimlint.project.settings import word_key
from osimlint.prose.formats import Format, ignore_edit

ALLOW_COMMAND = "osimlint.allow"
FIX_ALL_COMMAND = "osimlint.fixAll"
IGNORE_COMMAND = "osimlint.ignore"
QUICK_FIX = types.CodeActionKind.QuickFix.value
FIX_ALL = "source.fixAll.osimlint"

_FIX_ALL_TITLE = "Fix all confident findings"
_MOST_FINDINGS = 5  # A selection may hold hundreds, which no menu could show.


def is_of_kind(kind: str, wanted: Sequence[str]) -> bool:
    names = (getattr(each, "value", each) for each in wanted)
    return any(not name or f"{kind}.".startswith(f"{name}.") for name in names)


def quick_fixes(
    editor: Editor, buffer: Buffer, span: types.Range, config_file: Path
) -> list[types.CodeAction]:
    findings = buffer.shown_in(span)[:_MOST_FINDINGS]
    actions = []
    for finding in findings:
        for action in (
            *_replacements(editor, buffer, finding),
            *_dismissals(buffer, finding, config_file),
        ):
            action.diagnostics = [diagnostic(buffer, finding)]
            actions.append(action)
    if findings and confident_fixes(buffer.shown):
        actions.append(_command(_FIX_ALL_TITLE, FIX_ALL_COMMAND, buffer.uri))
    return actions


def fix_all(editor: Editor, buffer: Buffer) -> list[types.CodeAction]:
    if not (splices := confident_splices(buffer)):
        return []
    return [types.CodeAction(_FIX_ALL_TITLE, FIX_ALL, edit=editor.workspace_edit(buffer, splices))]


def confident_splices(buffer: Buffer) -> list[Splice]:
    return [Splice(each.start, each.end, word) for each, word in confident_fixes(buffer.shown)]


def _replacements(editor: Editor, buffer: Buffer, finding: Finding) -> Iterator[types.CodeAction]:
    for rank, word in enumerate(finding.suggestions if finding.replaceable else ()):
        edit = editor.workspace_edit(buffer, [Splice(finding.start, finding.end, word)])
        yield types.CodeAction(f'Change to "{word}"', QUICK_FIX, is_preferred=rank == 0, edit=edit)


def _dismissals(buffer: Buffer, finding: Finding, config_file: Path) -> Iterator[types.CodeAction]:
    word, suggestion = finding.word, finding.suggestions[0]
    keys = word_key(word, finding.language), word_key(suggestion, finding.language)
    where = "in your own settings" if config_file == user_config_file() else "in this project"
    if _has_comments(format_of(buffer)):
        place = buffer.uri, buffer.version, finding.start
        yield _command(f'Ignore "{word}" here', IGNORE_COMMAND, *place, word)
    yield _command(f'Allow "{word}" {where}', ALLOW_COMMAND, buffer.uri, keys[0], None)
    yield _command(
        f'Never suggest "{suggestion}" for "{word}" {where}',
        ALLOW_COMMAND,
        buffer.uri,
        *keys,
    )


@cache
def _has_comments(format: Format) -> bool:
    """Tried on a sample, since placing a comment in the real text may mean parsing all of it."""
    return ignore_edit("# word", format, 2, "word") is not None


def _command(title: str, name: str, *arguments: object) -> types.CodeAction:
    return types.CodeAction(
        title, QUICK_FIX, command=types.Command(title, name, arguments=arguments)
    )
