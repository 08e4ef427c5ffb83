"""An ONNX graph, run so that its results are repeatable."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from osimlint.model.piece_table import Floats

MASKED = np.float32(-1e4)  # Added to the scores of what a token must not attend to.

# With an arena each, the graphs would keep 12 MB more.
onnxruntime.create_and_register_allocator(
    onnxruntime.OrtMemoryInfo(
        "Cpu", onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, 0, onnxruntime.OrtMemType.DEFAULT
    ),
    onnxruntime.OrtArenaCfg({}),
)


class Graph:
    def __init__(self, file: Path) -> None:
        options = onnxruntime.SessionOptions()
        # On one thread, sums always come in the same order.
        options.intra_op_num_threads = 1
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_mem_pattern = False
        options.add_session_config_entry("session.use_env_allocators", "1")
        self._session = onnxruntime.InferenceSession(file, options, ["CPUExecutionProvider"])
        self._inputs = [each.name for each in self._session.get_inputs()]

    def run(self, inputs: Mapping[str, NDArray[Any]]) -> list[Floats]:
        """A graph with a batch size of 1, or with no adapters, takes only some of the inputs."""
        return list(self._session.run(None, {name: inputs[name] for name in self._inputs}))
