"""Lets a signal end the run only where no work is lost by it."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP")


class Interruptions:
    """Inside this context, the signals wait for a stretch that is `allowed`, or for its end.

    They then raise `SystemExit`, so that `finally` blocks run.
    """

    def __init__(self) -> None:
        self._received: int | None = None
        self._is_allowed = False
        self._handlers: dict[int, Any] = {}

    def __enter__(self) -> Self:
        for number in (getattr(signal, name) for name in _NAMES if hasattr(signal, name)):
            if signal.getsignal(number) != signal.SIG_IGN:  # As nohup leaves it.
                self._handlers[number] = signal.signal(number, self._receive)
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._handlers.items():
            signal.signal(number, handler)
        self._exit_if_told()

    @contextmanager
    def allowed(self) -> Iterator[None]:
        self._is_allowed = True
        try:
            self._exit_if_told()
            yield
        finally:
            self._is_allowed = False

    def _receive(self, number: int, _: object) -> None:
        self._received = number
        if self._is_allowed:
            self._exit_if_told()

    def _exit_if_told(self) -> None:
        if self._received:
            self._is_allowed = False
            raise SystemExit(128 + self._received)  # What shells report for that signal.
