"""A progress bar that appears only once a run has proved long."""

import sys
import time
from typing import TYPE_CHECKING, NoReturn

if TYPE_CHECKING:
    from tqdm import tqdm

_DELAY = 1.0  # Seconds.


class Progress:
    """Counts finished files by their size, and the file in hand by the characters read."""

    def __init__(self, total: int) -> None:
        self._total = total
        self._finished = 0
        self._read = 0
        self._due = time.monotonic() + _DELAY if sys.stderr.isatty() else float("inf")
        self._bar: tqdm[NoReturn] | None = None

    def read(self, characters: int) -> None:
        self._read += characters
        self._show()

    def finish_file(self, size: int) -> None:
        self._finished += size
        self._read = 0
        self._show()

    def hide(self) -> None:
        """Take the bar off the screen until work goes on, so that other text can be written."""
        if self._bar is not None:
            self._bar.clear()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def _show(self) -> None:
        done = min(self._total, self._finished + self._read)
        if self._bar is not None:
            self._bar.update(max(0, done - self._bar.n))
        elif done < self._total and time.monotonic() > self._due:
            from tqdm import tqdm

            layout = "Checking {percentage:3.0f}% |{bar}| {remaining} left"
            self._bar = tqdm(
                total=self._total, initial=done, bar_format=layout, leave=False, smoothing=0
            )
