"""What the quick fixes do once they are chosen."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from osimlint.errors import OsimlintError
from osimlint.lsp.server import Server
from osimlint.project import config_edits
from osimlint.project.fixes import splices_of
from osimlint.prose.formats import ignore_edit
from osimlint.prose.source import Splice

_TOO_LATE = "the text has changed since this fix was offered; choose it again"


async def fix_all(server: Server, uri: str) -> None:
    buffer = server.checker.buffers.get(uri)
    if buffer and (fixes := await server.checker.confident_fixes(buffer)):
        server.editor.apply(buffer, splices_of(fixes))


async def replace(server: Server, uri: str, version: int, offset: int, new: str) -> None:
    if not (buffer := server.checker.buffers.get(uri)):
        return
    with _complaining(server):
        chosen = [(each, new) for each in buffer.shown if each.start == offset]
        fixes = await server.checker.safe_fixes(buffer, chosen)
        if buffer.version != version or not chosen:
            raise OsimlintError(_TOO_LATE)
        if not fixes:
            raise OsimlintError(f'"{new}" would change how the text around it reads; edit by hand')
        server.editor.apply(buffer, splices_of(fixes))


async def ignore(server: Server, uri: str, version: int, offset: int, word: str) -> None:
    if not (buffer := server.checker.buffers.get(uri)):
        return
    with _complaining(server):
        document = server.projects.document(buffer)
        edit = await server.worker.run(
            partial(ignore_edit, document.text, document.format, offset, word)
        )
        if buffer.version != version:
            raise OsimlintError(_TOO_LATE)
        if edit is None:
            raise OsimlintError(f'no comment can go here; allow "{word}" instead')
        server.editor.apply(buffer, [Splice(edit[0], edit[0], edit[1])])


def allow(server: Server, uri: str, word: str, suggestion: str | None) -> None:
    """Write to disk: an edit left unsaved in the editor would reach neither command nor server."""
    if not (buffer := server.checker.buffers.get(uri)):
        return
    with _complaining(server):
        file = server.projects.file_for_allowed_words(buffer)
        with suppress(OSError):  # The write then fails, and says why.
            file.parent.mkdir(parents=True, exist_ok=True)
        config_edits.allow(file, word, suggestion)
        server.checker.notice_config_changes()


@contextmanager
def _complaining(server: Server) -> Iterator[None]:
    try:
        yield
    except OsimlintError as error:
        server.editor.complain(str(error))
