"""The state of one session with an editor."""

import asyncio

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from osimlint import __version__
from osimlint.lsp.checker import Checker
from osimlint.lsp.editor import Editor
from osimlint.lsp.projects import Projects
from osimlint.lsp.protocol import Protocol
from osimlint.lsp.worker import Worker
from osimlint.lsp.workspace import Workspace

_SYNC = (
    types.TEXT_DOCUMENT_DID_OPEN,
    types.TEXT_DOCUMENT_DID_CHANGE,
    types.TEXT_DOCUMENT_DID_CLOSE,
)


class Server(LanguageServer):
    protocol: Protocol

    def __init__(self) -> None:
        super().__init__("osimlint", __version__, protocol_cls=Protocol)
        # Buffers hold the text, so pygls need not keep and edit a copy.
        for method in _SYNC:
            del self.protocol.fm.builtin_features[method]
        self.editor = Editor(self)
        self.projects = Projects(self.editor)
        self.worker = Worker()
        self.checker = Checker(self.editor, self.projects, self.worker)
        self.listing = Workspace(self.editor, self.projects, self.worker, self.checker)
        self.checker.on_reconfigure.append(self.listing.refresh)
        self.chores: list[asyncio.Task[None]] = []
        """Held here because the event loop would let a task be collected."""
