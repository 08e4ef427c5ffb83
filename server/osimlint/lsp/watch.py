"""Notices what no editor reliably reports: a changed configuration or pack, and its own death.

Editors watch only their workspace, and Neovim on Linux not even that, so the server looks itself.
"""

import asyncio
import os
from typing import NoReturn

import psutil

from osimlint.lsp.server import Server

_INTERVAL = 2.0


async def keep_watch(server: Server) -> NoReturn:
    editor = _process(server.process_id)
    while True:
        await asyncio.sleep(_INTERVAL)
        # The end of input is the usual sign, but another process may hold the pipe open.
        if editor and not _is_alive(editor):
            os._exit(1)  # A normal exit would wait for the thread that is reading that pipe.
        if server.checker.buffers:
            server.checker.notice_config_changes()


def _process(process_id: int | None) -> psutil.Process | None:
    """From inside a container, the editor's process cannot be seen at all."""
    try:
        return psutil.Process(process_id) if process_id else None
    except psutil.Error, ValueError:
        return None


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
