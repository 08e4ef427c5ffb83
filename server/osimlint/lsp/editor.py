"""What the server tells and asks the editor, within what that editor can do."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from lsprotocol import types
from pygls.capabilities import get_capability  # type: ignore[attr-defined]
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from osimlint.lsp.buffer import Buffer
from osimlint.lsp.diagnostics import diagnostic
from osimlint.lsp.settings import SECTION, EditorSettings
from osimlint.prose.source import Splice

# Editors that do not know a method that starts with "$/" ignore it.
STATUS = "$/osimlint/status"
State = Literal["checking", "checked", "partial", "skipped", "failed"]


class Editor:
    def __init__(self, server: LanguageServer) -> None:
        self.server = server
        self._pushed_settings: object = None

    def capability(self, name: str) -> Any:
        return get_capability(self.server.client_capabilities, name)

    @property
    def takes_action_literals(self) -> bool:
        """If not, a code action has to be a bare command."""
        return bool(self.capability("text_document.code_action.code_action_literal_support"))

    @property
    def encoding(self) -> str:
        return self.server.workspace.position_encoding or "utf-16"

    def folder_uris(self) -> list[str]:
        workspace = self.server.workspace
        if self.capability("workspace.workspace_folders") or not workspace.root_uri:
            return [folder.uri for folder in workspace.folders.values()]
        return [workspace.root_uri]

    def keep_settings(self, settings: object) -> None:
        """For editors that send their settings and cannot be asked for them."""
        if isinstance(settings, dict):
            self._pushed_settings = settings.get(SECTION)

    async def settings(self, uri: str) -> EditorSettings:
        section = self._pushed_settings
        if self.capability("workspace.configuration"):
            wanted = types.ConfigurationParams([types.ConfigurationItem(uri, SECTION)])
            with suppress(JsonRpcException):
                [section] = await self.server.workspace_configuration_async(wanted) or [None]
        return EditorSettings.parse(section)

    def publish(self, buffer: Buffer) -> None:
        diagnostics = [diagnostic(buffer, finding) for finding in buffer.shown]
        self.server.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(buffer.uri, diagnostics, buffer.version)
        )

    def publish_file(self, path: Path, diagnostics: list[types.Diagnostic]) -> None:
        self.server.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(path.as_uri(), diagnostics)
        )

    def report(self, buffer: Buffer, state: State, reason: str | None = None) -> None:
        status = {"uri": buffer.uri, "version": buffer.version, "state": state, "reason": reason}
        self.server.protocol.notify(STATUS, status)

    def complain(self, message: str, kind: types.MessageType = types.MessageType.Error) -> None:
        self.server.window_show_message(types.ShowMessageParams(kind, f"osimlint: {message}"))

    def hint(self, message: str) -> None:
        self.complain(message, types.MessageType.Info)

    def workspace_edit(self, buffer: Buffer, splices: Iterable[Splice]) -> types.WorkspaceEdit:
        """With the version, where the editor can use it to refuse an edit that comes late."""
        edits = [types.TextEdit(buffer.text.range(start, end), new) for start, end, new in splices]
        if not self.capability("workspace.workspace_edit.document_changes"):
            return types.WorkspaceEdit(changes={buffer.uri: edits})
        target = types.OptionalVersionedTextDocumentIdentifier(buffer.uri, buffer.version)
        return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(target, edits)])

    def apply(self, buffer: Buffer, splices: Iterable[Splice]) -> None:
        edit = self.workspace_edit(buffer, splices)
        self.server.workspace_apply_edit(types.ApplyWorkspaceEditParams(edit))
