"""How many threads are worth starting."""

import math
import os
from contextlib import suppress
from pathlib import Path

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
