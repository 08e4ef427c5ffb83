"""The one thread that parses and reads, so that the message loop never does."""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any


class Worker:
    """Runs one job at a time. A job that is cancelled while it waits is never run."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "osimlint-worker")
        self._waiting: deque[tuple[Future[Any], Callable[[], object]]] = deque()

    async def run[Result](self, job: Callable[[], Result], *, urgent: bool = True) -> Result:
        """An urgent job goes ahead of all that wait: the writer is looking at what came last."""
        future: Future[Result] = Future()
        (self._waiting.appendleft if urgent else self._waiting.append)((future, job))
        self._thread.submit(self._run_next)
        return await asyncio.wrap_future(future)

    def _run_next(self) -> None:
        future, job = self._waiting.popleft()
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(job())
            except Exception as error:
                future.set_exception(error)
