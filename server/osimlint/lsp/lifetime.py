"""Runs the server on standard input and output."""

import gc
import logging
import os
import signal
import sys
from typing import BinaryIO

from osimlint.lsp.handlers import server

# A message passes between threads several times, and each time waits this long for the worker.
_SWITCH_INTERVAL = 0.0005


def serve() -> int:
    """The exit code is the protocol's: 0 only if the editor asked for a shutdown."""
    # KeyboardInterrupt would wait for the thread that reads standard input.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # pygls warns of every cancelled request, and editors log all of standard error as errors.
    logging.basicConfig(level=logging.ERROR)
    sys.setswitchinterval(_SWITCH_INTERVAL)
    gc.freeze()  # A full collection stalls every thread, so spare it what was imported.
    server.start_io(stdout=_take_stdout())
    return 0 if server.protocol.was_shut_down else 1


def _take_stdout() -> BinaryIO:
    """Whatever a library prints goes to the editor's log, and not in between messages."""
    messages = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    return messages
