"""The editor's progress bar, for a check that takes a while."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from uuid import uuid4

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from osimlint.lsp.editor import Editor
from osimlint.project.check import Check

_LONG = 10_000  # Characters: about half a second of reading.


@asynccontextmanager
async def progress_bar(editor: Editor, check: Check) -> AsyncIterator[Callable[[], None]]:
    """Yields a function that brings the bar up to date."""
    progress, token = editor.server.work_done_progress, str(uuid4())
    if check.unread > _LONG and editor.capability("window.work_done_progress"):
        with suppress(JsonRpcException):
            await progress.create_async(token)
    if token not in progress.tokens:
        yield lambda: None
        return

    def percentage() -> int:
        return 100 - 100 * check.unread // check.characters

    name = check.document.path.name if check.document.path else None
    progress.begin(
        token, types.WorkDoneProgressBegin(title="osimlint", message=name, percentage=percentage())
    )
    try:
        yield lambda: progress.report(token, types.WorkDoneProgressReport(percentage=percentage()))
    finally:
        progress.end(token, types.WorkDoneProgressEnd())
