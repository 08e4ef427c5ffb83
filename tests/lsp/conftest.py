"""Editors with a running server, and texts for them."""

import inspect
from contextlib import AsyncExitStack, asynccontextmanager

import pytest
import pytest_asyncio

from lsp_client import UNITS, running_editor, until


def pytest_pycollect_makeitem(collector, obj):
    """Servers are slow to start, so tests share them, and with them one event loop."""
    if inspect.iscoroutinefunction(obj) and not hasattr(obj, "shares_loop"):
        obj.shares_loop = True
        pytest.mark.asyncio(loop_scope="session")(obj)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def shared_editors(tmp_path_factory, stand_in_packs):
    async with AsyncExitStack() as stack:
        with stand_in_packs():
            editors = {
                encoding: await stack.enter_async_context(
                    running_editor(tmp_path_factory.mktemp("home"), encoding)
                )
                for encoding in UNITS
            }
        yield editors


@asynccontextmanager
async def in_workspace(editor, folder):
    editor.folder = folder
    editor.change_folders(added=[folder])
    yield editor
    for document in list(editor.documents.values()):
        document.close()
    editor.change_folders(removed=[folder])
    editor.client.messages.clear()
    editor.client.progress_reports.clear()


@pytest_asyncio.fixture(loop_scope="session")
async def editor(shared_editors, tmp_path):
    async with in_workspace(shared_editors["utf-16"], tmp_path) as editor:
        yield editor


@pytest_asyncio.fixture(loop_scope="session", params=UNITS)
async def any_editor(request, shared_editors, tmp_path):
    """An editor for each position encoding."""
    async with in_workspace(shared_editors[request.param], tmp_path) as editor:
        yield editor


@pytest.fixture
def own_editor(tmp_path):
    """Starts a server that this test may treat as it likes."""
    return lambda **options: running_editor(tmp_path, **options)


@pytest.fixture(name="until")
def until_fixture():
    return until


@pytest.fixture
def error():
    """A sentence whose one finding is "moist"."""
    return "It is one of the moist important questions."


@pytest.fixture
def awkward_text(error):
    """The error after all that makes positions differ: emoji, accents and odd line ends."""
    top = "# Family 👩\u200d👧\r\n\r\nA page\fand\u2028a line.\r\r"
    return f"{top}We met at a cafe\u0301 😀. {error}\r\n"
