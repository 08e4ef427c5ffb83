"""What the quick fixes do once they are chosen, and the check of the workspace."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from osimlint.engine.fixes import splices_of
from osimlint.engine.ignoring import add_to_baseline, ignore_comment
from osimlint.errors import OsimlintError
from osimlint.lsp.server import Server
from osimlint.lsp.text import difference
from osimlint.project import config_edits

CHECK_WORKSPACE = "osimlint.checkWorkspace"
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
        finding = next((each for each in buffer.shown if each.start == offset), None)
        if not finding:
            raise OsimlintError(_TOO_LATE)
        document = server.projects.document(buffer)
        comment = await server.worker.run(partial(ignore_comment, document, finding))
        if buffer.version != version:
            raise OsimlintError(_TOO_LATE)
        home = server.projects.home_of(buffer)
        if comment:
            server.editor.apply(buffer, [comment])
        elif buffer.path and buffer.path.exists():
            file = add_to_baseline(buffer.path, finding, buffer.config, home or buffer.path.parent)
            server.editor.hint(f'recorded this "{word}" in {file}')
            server.checker.notice_config_changes()
        else:
            buffer.ignored.add(finding.context)
            server.checker.restart(buffer)


def allow(server: Server, uri: str, word: str, suggestion: str | None) -> None:
    """A file that is open may hold unsaved changes, so it is edited in the editor."""
    if not (buffer := server.checker.buffers.get(uri)):
        return
    with _complaining(server):
        file = config_edits.file_to_edit(buffer.config, server.projects.home_of(buffer))
        opened = [each for each in server.checker.buffers.values() if each.path == file]
        if opened and server.editor.capability("workspace.apply_edit"):
            old = opened[0].text.content
            new = config_edits.with_allowed(old, file, word, suggestion)
            server.projects.unsaved.setdefault(opened[0], []).append((word, suggestion))
            server.editor.apply(opened[0], [difference(old, new)])
            server.checker.reconfigure()
            server.editor.hint(f'added "{word}" to {file}, which is open and not saved yet')
            return
        config_edits.allow(file, word, suggestion)
        server.editor.hint(f'added "{word}" to {file}')
        server.checker.notice_config_changes()


async def check_workspace(server: Server) -> None:
    await server.listing.check()


@contextmanager
def _complaining(server: Server) -> Iterator[None]:
    try:
        yield
    except OsimlintError as error:
        server.editor.complain(str(error))
