"""The editor's progress bar, for work that takes a while."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from uuid import uuid4

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from osimlint.lsp.editor import Editor


class Bar:
    """It does nothing until the editor has agreed to show it."""

    def __init__(self, editor: Editor) -> None:
        self.progress, self.token = editor.server.work_done_progress, str(uuid4())

    @property
    def is_shown(self) -> bool:
        return self.token in self.progress.tokens

    @property
    def is_cancelled(self) -> bool:
        return self.is_shown and self.progress.tokens[self.token].cancelled()

    def update(self, share: float, message: str | None = None) -> None:
        if self.is_shown:
            report = types.WorkDoneProgressReport(message=message, percentage=int(100 * share))
            self.progress.report(self.token, report)


@asynccontextmanager
async def progress_bar(
    editor: Editor, message: str | None, *, wanted: bool = True, cancellable: bool = False
) -> AsyncIterator[Bar]:
    bar = Bar(editor)
    if wanted and editor.capability("window.work_done_progress"):
        with suppress(JsonRpcException):
            await bar.progress.create_async(bar.token)
    if bar.is_shown:
        begin = types.WorkDoneProgressBegin(
            title="osimlint", cancellable=cancellable, message=message, percentage=0
        )
        bar.progress.begin(bar.token, begin)
    try:
        yield bar
    finally:
        if bar.is_shown:
            bar.progress.end(bar.token, types.WorkDoneProgressEnd())
