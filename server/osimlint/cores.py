"""How many threads are worth starting."""

import math
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from threadpoolctl import ThreadpoolController

# A quota and its period, in versions 2 and 1 of Linux's control groups.
_QUOTA_FILES = (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"])


def usable_cores(cgroup: Path = Path("/sys/fs/cgroup")) -> int:
    """A container sees all of its host's cores, whatever its quota."""
    cores = os.process_cpu_count() or 1
    for names in _QUOTA_FILES:
        with suppress(OSError, ValueError):  # No quota is "max" or -1.
            quota, period = map(int, b" ".join((cgroup / x).read_bytes() for x in names).split())
            if quota > 0:
                return min(cores, math.ceil(quota / period))
    return cores


@contextmanager
def one_blas_thread(*, owns_process: bool = False) -> Iterator[None]:
    """The detector's matrices are so small that BLAS's threads would only take cores from ours.

    The command keeps them from starting at all. A caller of the API gets its own setting back.
    """
    if owns_process:
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        yield
    else:
        with _thread_pools().limit(limits=1, user_api="blas"):
            yield


@cache
def _thread_pools() -> ThreadpoolController:
    import numpy  # noqa: F401  The controller finds only what is loaded.
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
