"""What the server does with each message."""

import asyncio
from collections.abc import Sequence
from functools import partial

from lsprotocol import types

from osimlint.lsp import actions, commands
from osimlint.lsp.buffer import Buffer
from osimlint.lsp.checker import DEBOUNCE
from osimlint.lsp.diagnostics import markup
from osimlint.lsp.server import Server
from osimlint.lsp.watch import keep_watch

server = Server()
checker, editor = server.checker, server.editor

server.command(actions.ALLOW_COMMAND)(commands.allow)
server.command(commands.CHECK_WORKSPACE)(commands.check_workspace)
server.command(actions.FIX_ALL_COMMAND)(commands.fix_all)
server.command(actions.IGNORE_COMMAND)(commands.ignore)
server.command(actions.REPLACE_COMMAND)(commands.replace)


@server.feature(types.INITIALIZE)
def initialize(_: types.InitializeParams) -> None:
    server.chores += map(asyncio.create_task, (checker.get_ready(), keep_watch(server)))


@server.feature(types.SHUTDOWN)
def shutdown(_: None) -> None:
    for buffer in list(checker.buffers.values()):
        checker.close(buffer)


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def did_open(params: types.DidOpenTextDocumentParams) -> None:
    buffer = Buffer(params.text_document, editor.encoding)
    server.listing.withdraw(buffer.path)
    checker.open(buffer)


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def did_change(params: types.DidChangeTextDocumentParams) -> None:
    if buffer := checker.buffers.get(params.text_document.uri):
        buffer.edit(params.text_document.version, params.content_changes)
        checker.restart(buffer, DEBOUNCE if buffer.is_mid_word else 0)
        if buffer in server.projects.unsaved:
            checker.reconfigure()


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
def did_save(params: types.DidSaveTextDocumentParams) -> None:
    if buffer := checker.buffers.get(params.text_document.uri):
        checker.stop_waiting(buffer)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def did_close(params: types.DidCloseTextDocumentParams) -> None:
    if buffer := checker.buffers.get(params.text_document.uri):
        checker.close(buffer)
        if buffer.path:
            server.listing.refresh(buffer.path)


@server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
def did_change_configuration(params: types.DidChangeConfigurationParams) -> None:
    editor.keep_settings(params.settings)
    checker.reconfigure()


@server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
def did_change_folders(_: types.DidChangeWorkspaceFoldersParams) -> None:
    checker.reconfigure()


@server.feature(
    types.TEXT_DOCUMENT_CODE_ACTION,
    types.CodeActionOptions(code_action_kinds=[actions.QUICK_FIX, actions.FIX_ALL]),
)
async def code_action(params: types.CodeActionParams) -> Sequence[types.CodeAction | types.Command]:
    offered: list[types.CodeAction] = []
    if buffer := checker.buffers.get(params.text_document.uri):
        wanted = params.context.only or [actions.QUICK_FIX]
        if actions.is_of_kind(actions.FIX_ALL, wanted):
            offered += await actions.fix_all(server, buffer)
        if actions.is_of_kind(actions.QUICK_FIX, wanted):
            offered += await actions.quick_fixes(server, buffer, params.range)
    if editor.takes_action_literals:
        return offered
    return [action.command for action in offered if action.command]


@server.feature(types.TEXT_DOCUMENT_HOVER)
async def hover(params: types.HoverParams) -> types.Hover | None:
    buffer = checker.buffers.get(params.text_document.uri)
    findings = buffer.shown_in(types.Range(params.position, params.position)) if buffer else []
    if not buffer or not findings:
        return None
    finding = findings[0]
    span = buffer.text.range(finding.start, finding.end)
    check = buffer.check
    summary = await server.worker.run(partial(check.explain, finding)) if check else None
    markdown = "markdown" in (editor.capability("text_document.hover.content_format") or ())
    return types.Hover(markup(summary or finding.message, markdown=markdown), span)
