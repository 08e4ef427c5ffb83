"""The quick fixes on offer at a place. Whatever is slow waits, as a command, to be chosen."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from lsprotocol import types

from osimlint.engine.finding import Finding
from osimlint.engine.fixes import confident_fixes, splices_of
from osimlint.lsp.buffer import Buffer
from osimlint.lsp.diagnostics import diagnostic
from osimlint.lsp.server import Server
from osimlint.project.config import user_config_file
from osimlint.project.config_edits import file_to_edit

ALLOW_COMMAND = "osimlint.allow"
FIX_ALL_COMMAND = "osimlint.fixAll"
IGNORE_COMMAND = "osimlint.ignore"
REPLACE_COMMAND = "osimlint.replace"
QUICK_FIX = types.CodeActionKind.QuickFix.value
FIX_ALL = "source.fixAll.osimlint"

_FIX_ALL_TITLE = "Fix all confident findings"
_MOST_FINDINGS = 5  # A selection may hold hundreds, which no menu could show.
_QUICK_TO_PARSE = 30_000  # Characters.


def is_of_kind(kind: str, wanted: Sequence[str]) -> bool:
    names = (getattr(each, "value", each) for each in wanted)
    return any(not name or f"{kind}.".startswith(f"{name}.") for name in names)


async def quick_fixes(server: Server, buffer: Buffer, span: types.Range) -> list[types.CodeAction]:
    version = buffer.version
    findings = buffer.shown_in(span)[:_MOST_FINDINGS]
    # In a long document, a replacement is a command, and is checked only once it is chosen.
    is_long = len(buffer.text.content) > _QUICK_TO_PARSE
    as_commands = not server.editor.takes_action_literals or (
        is_long and server.editor.capability("workspace.apply_edit")
    )
    if findings and not as_commands:
        findings = await server.checker.with_fixes_checked(buffer, findings)
        if buffer.version != version:
            return []
    config_file = file_to_edit(buffer.config, server.projects.home_of(buffer))
    actions = []
    for finding in findings:
        for action in (
            *_replacements(server, buffer, finding, as_commands=as_commands),
            *_dismissals(buffer, finding, config_file),
        ):
            action.diagnostics = [diagnostic(buffer, finding)]
            actions.append(action)
    if findings and confident_fixes(buffer.shown):
        actions.append(_command(_FIX_ALL_TITLE, FIX_ALL_COMMAND, buffer.uri))
    return actions


async def fix_all(server: Server, buffer: Buffer) -> list[types.CodeAction]:
    if not (splices := splices_of(await server.checker.confident_fixes(buffer))):
        return []
    if not server.editor.takes_action_literals:
        return [_command(_FIX_ALL_TITLE, FIX_ALL_COMMAND, buffer.uri)]
    edit = server.editor.workspace_edit(buffer, splices)
    return [types.CodeAction(_FIX_ALL_TITLE, FIX_ALL, edit=edit)]


def _replacements(
    server: Server, buffer: Buffer, finding: Finding, *, as_commands: bool
) -> Iterator[types.CodeAction]:
    for rank, new in enumerate(finding.suggestions if finding.replaceable else ()):
        title = f'Change to "{new}"'
        if as_commands:
            action = _command(
                title, REPLACE_COMMAND, buffer.uri, buffer.version, finding.start, new
            )
        else:
            edit = server.editor.workspace_edit(buffer, splices_of([(finding, new)]))
            action = types.CodeAction(title, QUICK_FIX, edit=edit)
        action.is_preferred = rank == 0
        yield action


def _dismissals(buffer: Buffer, finding: Finding, config_file: Path) -> Iterator[types.CodeAction]:
    word, suggestion = finding.word, finding.suggestions[0]
    keys = finding.pair
    where = "in your own settings" if config_file == user_config_file() else "in this project"
    place = buffer.uri, buffer.version, finding.start
    yield _command(f'Ignore "{word}" here', IGNORE_COMMAND, *place, word)
    yield _command(f'Allow "{word}" {where}', ALLOW_COMMAND, buffer.uri, keys[0], None)
    yield _command(
        f'Never suggest "{suggestion}" for "{word}" {where}',
        ALLOW_COMMAND,
        buffer.uri,
        *keys,
    )


def _command(title: str, name: str, *arguments: object) -> types.CodeAction:
    return types.CodeAction(
        title, QUICK_FIX, command=types.Command(title, name, arguments=arguments)
    )
