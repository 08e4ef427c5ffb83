"""A small editor that talks to the installed `osimlint serve`, with its own idea of positions."""

import asyncio
import os
import re
from collections import defaultdict
from contextlib import asynccontextmanager

import pytest_lsp
from lsprotocol import types
from pygls.protocol import default_converter

TIMEOUT = 60
UNITS = {
    "utf-8": lambda letter: len(letter.encode(errors="surrogatepass")),
    "utf-16": lambda letter: 1 + (letter > "\uffff"),
    "utf-32": lambda letter: 1,
}


async def until(condition):
    async with asyncio.timeout(TIMEOUT):
        while not (result := condition()):
            await asyncio.sleep(0.02)
    return result


def converter():
    """lsprotocol mistakes a code action that has a command for a bare command."""
    made = default_converter()
    made.register_structure_hook(
        types.Command | types.CodeAction,
        lambda sent, _: made.structure(sent, types.CodeAction if "kind" in sent else types.Command),
    )
    return made


class Document:
    def __init__(self, editor, uri, text):
        self.editor, self.uri, self.text, self.version = editor, uri, text, 1
        self.id = types.TextDocumentIdentifier(uri)
        self.publications = editor.publications[uri]
        self.statuses = editor.statuses[uri]

    def position(self, offset):
        *earlier, line = re.split(r"\r\n|\r|\n", self.text[:offset])
        return types.Position(len(earlier), sum(map(UNITS[self.editor.encoding], line)))

    def offset(self, position):
        offset = [0, *(end.end() for end in re.finditer(r"\r\n|\r|\n", self.text))][position.line]
        while self.position(offset) != position:
            offset += 1
            assert offset <= len(self.text), f"there is no {position}"
        return offset

    def range_of(self, word):
        start = self.text.index(word)
        return types.Range(self.position(start), self.position(start + len(word)))

    def splice(self, *splices):
        """Send one notification. Each (start, end, new) applies to the text before it."""
        changes = []
        for start, end, new in splices:
            span = types.Range(self.position(start), self.position(end))
            changes.append(types.TextDocumentContentChangePartial(span, new))
            self.text = self.text[:start] + new + self.text[end:]
        self._send(changes)

    def replace(self, old, new):
        self.splice((start := self.text.index(old), start + len(old), new))

    def append(self, text):
        self.splice((len(self.text), len(self.text), text))

    def rewrite(self, text):
        self.text = text
        self._send([types.TextDocumentContentChangeWholeDocument(text)])

    def apply(self, edit):
        [change] = edit.document_changes
        assert (change.text_document.uri, change.text_document.version) == (self.uri, self.version)
        splices = [
            (self.offset(each.range.start), self.offset(each.range.end), each.new_text)
            for each in change.edits
        ]
        self.splice(*sorted(splices, reverse=True))

    def save(self):
        self.editor.client.text_document_did_save(types.DidSaveTextDocumentParams(self.id))

    def close(self):
        del self.editor.documents[self.uri]
        self.editor.client.text_document_did_close(types.DidCloseTextDocumentParams(self.id))

    def words(self, diagnostics):
        ranges = [each.range for each in diagnostics]
        return [self.text[self.offset(each.start) : self.offset(each.end)] for each in ranges]

    def updates(self):
        """The diagnostics that were published for this version, each time."""
        return [each.diagnostics for each in self.publications if each.version == self.version]

    async def status(self):
        """How the check of this version ended."""

        def ended():
            last = self.statuses[-1] if self.statuses else None
            return last and last.version == self.version and last.state != "checking" and last

        return await until(ended)

    async def diagnostics(self):
        await self.status()
        return self.updates()[-1]

    async def flagged(self):
        return self.words(await self.diagnostics())

    async def comes_to_flag(self, *words):
        """For a change that makes no new version."""
        await until(lambda: self.updates() and self.words(self.updates()[-1]) == list(words))

    async def actions(self, word, only=None):
        context = types.CodeActionContext([], only=only)
        params = types.CodeActionParams(self.id, self.range_of(word), context)
        offered = await self.editor.client.text_document_code_action_async(params)
        return {action.title: action for action in offered}

    async def run(self, action):
        if isinstance(action, types.Command):
            action = types.CodeAction(action.title, command=action)
        if action.edit:
            self.apply(action.edit)
        else:
            params = types.ExecuteCommandParams(action.command.command, action.command.arguments)
            await self.editor.client.workspace_execute_command_async(params)

    async def choose(self, word, title):
        await self.status()
        await self.run((await self.actions(word))[title])

    async def hover(self, word):
        params = types.HoverParams(self.id, self.range_of(word).start)
        return await self.editor.client.text_document_hover_async(params)

    def _send(self, changes):
        self.version += 1
        target = types.VersionedTextDocumentIdentifier(version=self.version, uri=self.uri)
        self.editor.client.text_document_did_change(
            types.DidChangeTextDocumentParams(target, changes)
        )


class Editor:
    def __init__(self, home, encoding):
        self.encoding = encoding
        self.folder = home
        """Where the documents of the current test are."""
        self.home = home
        self.documents = {}
        self.publications = defaultdict(list)
        self.statuses = defaultdict(list)
        self.client = pytest_lsp.LanguageClient(converter_factory=converter)
        self.client.capabilities = types.ClientCapabilities()  # Or it would send nothing early.
        features = pytest_lsp.client.DEFAULT_CLIENT_FEATURES | {
            types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS: lambda sent: self.publications[
                sent.uri
            ].append(sent),
            "$/osimlint/status": lambda sent: self.statuses[sent.uri].append(sent),
            types.WORKSPACE_APPLY_EDIT: lambda sent: self._apply(sent.edit),
        }
        pytest_lsp.client.register_lsp_features(self.client, features)

    async def initialize(self, capabilities=None, process_id=None):
        if capabilities is None:
            capabilities = pytest_lsp.client_capabilities("visual-studio-code")
            encodings = ["no-such-encoding", self.encoding, *UNITS]
            capabilities.general = types.GeneralClientCapabilities(position_encodings=encodings)
        params = types.InitializeParams(capabilities, process_id=process_id)
        answer = await self.client.initialize_session(params)
        assert answer.capabilities.position_encoding == self.encoding
        assert answer.capabilities.text_document_sync.change == 2  # Incremental.

    def open(self, text, name="notes.md", language="markdown"):
        uri = name if ":" in name else (self.folder / name).as_uri()
        document = self.documents[uri] = Document(self, uri, text)
        item = types.TextDocumentItem(uri, language, document.version, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return document

    def write(self, name, text):
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text.encode())
        return file

    def configure(self, settings, folder=None):
        scope = (self.folder / (folder or "")).as_uri()
        self.client.set_configuration(settings, section="osimlint", scope_uri=scope)
        self.client.workspace_did_change_configuration(types.DidChangeConfigurationParams(None))

    def change_folders(self, added=(), removed=()):
        def folders(paths):
            return [types.WorkspaceFolder(path.as_uri(), path.name) for path in paths]

        event = types.WorkspaceFoldersChangeEvent(folders(added), folders(removed))
        self.client.workspace_did_change_workspace_folders(
            types.DidChangeWorkspaceFoldersParams(event)
        )

    def complaints(self):
        return [each.message for each in self.client.messages]

    def _apply(self, edit):
        self.documents[edit.document_changes[0].text_document.uri].apply(edit)
        return types.ApplyWorkspaceEditResult(applied=True)


@asynccontextmanager
async def running_editor(home, encoding="utf-16", *, initialize=True, **options):
    editor = Editor(home, encoding)
    environment = os.environ | {"XDG_CONFIG_HOME": str(home / "config")}
    await editor.client.start_io("osimlint", "serve", env=environment)
    editor.process = editor.client._server
    try:
        if initialize:
            await editor.initialize(**options)
        yield editor
    finally:
        if editor.process.returncode is None:
            editor.process.kill()
        await editor.client.stop()
