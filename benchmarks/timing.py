"""Times a whole process."""

import os
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median

Measures = tuple[float, float, float]


def measure(command: Sequence[str], folder: Path, cache: Path) -> Measures:
    """Run a linter in a folder. Return the wall seconds, the CPU seconds and the peak megabytes."""
    began = time.perf_counter()
    process = subprocess.Popen(
        command,
        cwd=folder,
        env=os.environ | {"XDG_CACHE_HOME": str(cache)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - began
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        raise SystemExit(f"{command[0]} failed")
    return seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def medians(runs: Sequence[Measures]) -> Measures:
    wall, cpu, peak = map(median, zip(*runs, strict=True))
    return wall, cpu, peak
