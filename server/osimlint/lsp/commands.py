"""What the quick fixes do once they are chosen."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from osimlint.errors import OsimlintError
from osimlint.lsp.actions import confident_splices
from osimlint.lsp.server import Server
from osimlint.lsp.text import Splice
from osimlint.project.config import read_config_text
from osimlint.project.config_edits import allow_pair, allow_word
from osimlint.project.rewrite import write_atomically
from osimlint.prose.formats import ignore_edit


async def fix_all(server: Server, uri: str) -> None:
    if buffer := server.checker.buffers.get(uri):
        await server.checker.settle(buffer)
        if splices := confident_splices(buffer):
            server.editor.apply(buffer, splices)


async def ignore(server: Server, uri: str, version: int, offset: int, word: str) -> None:
    if not (buffer := server.checker.buffers.get(uri)):
        return
    with _complaining(server):
        document = server.projects.document(buffer)
        edit = await server.worker.run(
            partial(ignore_edit, document.text, document.format, offset, word)
        )
        if buffer.version != version:
            raise OsimlintError("the text has changed since this fix was offered; choose it again")
        if edit is None:
            raise OsimlintError(f'no comment can go here; allow "{word}" instead')
        server.editor.apply(buffer, [Splice(edit[0], edit[0], edit[1])])


def allow(server: Server, uri: str, word: str, suggestion: str | None) -> None:
    """Write to disk: an edit left unsaved in the editor would reach neither command nor server."""
    if not (buffer := server.checker.buffers.get(uri)):
        return
    with _complaining(server):
        file = server.projects.file_for_allowed_words(buffer)
        text = read_config_text(file)
        text = (
            allow_pair(text, file, word, suggestion) if suggestion else allow_word(text, file, word)
        )
        with suppress(OSError):  # The write then fails, and says why.
            file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, text.encode())
        server.checker.notice_config_changes()


@contextmanager
def _complaining(server: Server) -> Iterator[None]:
    try:
        yield
    except OsimlintError as error:
        server.editor.complain(str(error))
