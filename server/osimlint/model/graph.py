"""An ONNX graph, run so that its results are repeatable."""

import ctypes
import platform
from collections.abc import Mapping
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from osimlint.model.piece_table import Floats

MASKED = np.float32(-1e4)  # Added to the scores of what a token must not attend to.
# Packing the weights for the processor takes as long as it saves in so many runs.
_RUNS_UNPACKED = 12
EXACT_UNPACKED = "exact_unpacked"  # Marks a graph whose results do not depend on packing.


class Graph:
    def __init__(self, file: Path) -> None:
        self._file = file
        self._lock = Lock()
        self._open(packed=False)
        is_exact = EXACT_UNPACKED in self._session.get_modelmeta().custom_metadata_map
        self._runs = 0 if is_exact else _RUNS_UNPACKED

    def run(self, inputs: Mapping[str, NDArray[Any]]) -> list[Floats]:
        """A graph with a batch size of 1, or with no adapters, takes only some of the inputs."""
        with self._lock:
            if self._runs == _RUNS_UNPACKED:
                self._open(packed=True)
                _release_free_memory()
            self._runs += 1
            session = self._session
        return list(session.run(None, {name: inputs[name] for name in self._inputs}))

    def _open(self, *, packed: bool) -> None:
        options = onnxruntime.SessionOptions()
        # On one thread, sums always come in the same order.
        options.intra_op_num_threads = 1
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_mem_pattern = False
        options.enable_cpu_mem_arena = False  # It would keep 60 MB, and is no quicker.
        options.add_session_config_entry("session.disable_prepacking", str(int(not packed)))
        self._session: Any = None  # Or the weights would be in memory twice.
        self._session = onnxruntime.InferenceSession(self._file, options, ["CPUExecutionProvider"])
        self._inputs = [each.name for each in self._session.get_inputs()]


def _release_free_memory() -> None:
    """glibc would keep the 40 MB that loading has freed, since another thread allocated them."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
