import asyncio
import subprocess
import sys
from concurrent.futures import Future

import pytest
from lsprotocol.types import ErrorCodes
from pygls.exceptions import JsonRpcException


async def test_shutdown_then_exit_is_a_success(own_editor, error):
    async with own_editor() as editor:
        editor.open(error)
        await editor.client.shutdown_session()
        assert editor.process.returncode == 0


async def test_requests_before_and_after_the_session_are_refused(own_editor, error):
    async with own_editor(initialize=False) as editor:
        with pytest.raises(JsonRpcException) as early:
            await editor.open(error, "early.md").hover("moist")
        await editor.initialize()
        document = editor.open(error)
        assert await document.flagged() == ["moist"]
        await editor.client.shutdown_async(None)
        with pytest.raises(JsonRpcException) as late:
            await document.hover("moist")
        assert early.value.code == ErrorCodes.ServerNotInitialized
        assert late.value.code == ErrorCodes.InvalidRequest
        assert editor.complaints() == []


@pytest.mark.parametrize("method", ["textDocument/hover", "textDocument/codeAction"])
@pytest.mark.parametrize("params", [{}, None, [], {"textDocument": {"uri": "a"}, "position": 3}])
async def test_a_request_with_invalid_parameters_is_answered(editor, method, params):
    protocol = editor.client.protocol
    answer = protocol._request_futures["bad"] = Future()
    protocol._send_data({"jsonrpc": "2.0", "id": "bad", "method": method, "params": params})
    with pytest.raises(JsonRpcException) as refusal:
        await asyncio.wait_for(asyncio.wrap_future(answer), 30)
    assert refusal.value.code == ErrorCodes.InvalidParams


async def test_the_end_of_input_ends_the_server(own_editor, error, until):
    async with own_editor() as editor:
        await editor.open(error).status()
        editor.process.stdin.close()
        assert await until(lambda: editor.process.returncode) == 1


async def test_the_editors_death_ends_the_server_though_the_pipe_is_open(own_editor, error, until):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as parent:
        async with own_editor(process_id=parent.pid) as editor:
            assert await editor.open(error).flagged() == ["moist"]
            parent.kill()
            assert await until(lambda: editor.process.returncode) == 1
