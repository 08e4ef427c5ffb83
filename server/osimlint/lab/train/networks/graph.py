"""Builds an int8 ONNX graph, node by node."""

import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from onnx.external_data_helper import set_external_data

from osimlint.lab.train.networks.quantisation import Quantised

Linears = Mapping[str, Quantised]
CONTRIB = "com.microsoft"
_LARGEST_FILE = 45_000_000  # Git hosts warn at 50 MB.
_SMALLEST_EXTERNAL = 1024  # Shape inference has to see the small constants.


class GraphBuilder:
    def __init__(self, linears: Linears) -> None:
        self.linears = linears
        self.nodes: list[onnx.NodeProto] = []
        self.constants: dict[str, NDArray[Any]] = {}

    def op(self, kind: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        output = attributes.pop("output", f"{kind}{len(self.nodes)}")
        names = [
            each if isinstance(each, str) else self.constant(f"{output}.{at}", each)
            for at, each in enumerate(inputs)
        ]
        self.nodes.append(helper.make_node(kind, names, [output], **attributes))
        return str(output)

    def constant(self, name: str, value: NDArray[Any]) -> str:
        self.constants[name] = value
        return name

    def split(self, states: str, sizes: str, parts: int, axis: int) -> list[str]:
        names = [f"Split{len(self.nodes)}.{at}" for at in range(parts)]
        self.nodes.append(helper.make_node("Split", [states, sizes], names, axis=axis))
        return names

    def damped(self, name: str, states: str) -> str:
        return self.op("Mul", states, self.constant(f"{name}.damping", self.linears[name].damping))

    def linear(self, name: str, states: str) -> str:
        # The inputs' scale is fixed, so that no passage's scores depend on another's.
        low, high = self.linears[name].low, self.linears[name].high
        step = max(high - low, 1e-6) / 255
        bias = self.constant(f"{name}.bias", self.linears[name].bias)
        return self.product(name, self.damped(name, states), step, round(-low / step), bias)

    def product(self, name: str, states: str, step: float, zero: int, bias: str = "") -> str:
        scale, offset = np.array(step, np.float32), np.array(zero, np.uint8)
        return self.op(
            "MatMulIntegerToFloat",
            self.op("QuantizeLinear", states, scale, offset),
            self.constant(f"{name}.levels", self.linears[name].levels),
            scale,
            self.constant(f"{name}.scale", self.linears[name].scale),
            offset,
            "",
            bias,
            domain=CONTRIB,
        )

    def save(
        self, file: Path, floats: Sequence[str], indices: Sequence[str], outputs: Sequence[str]
    ) -> None:
        def declare(names: Sequence[str], kind: int) -> list[onnx.ValueInfoProto]:
            return [helper.make_tensor_value_info(name, kind, None) for name in names]

        for stale in file.parent.glob(f"{file.stem}.*"):
            stale.unlink()
        # Kept beside the graph, the weights are mapped into memory instead of parsed.
        constants, sizes = [], [0]
        for name, value in self.constants.items():
            constants.append(numpy_helper.from_array(value, name))
            if value.nbytes >= _SMALLEST_EXTERNAL:
                if sizes[-1] + value.nbytes > _LARGEST_FILE:
                    sizes.append(0)
                sizes[-1] += value.nbytes
                part = f".{len(sizes)}" if len(sizes) > 1 else ""
                set_external_data(constants[-1], f"{file.stem}{part}.weights")
        inputs = declare(floats, TensorProto.FLOAT) + declare(indices, TensorProto.INT64)
        model = helper.make_model(
            helper.make_graph(
                self.nodes, file.stem, inputs, declare(outputs, TensorProto.FLOAT), constants
            ),
            opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(CONTRIB, 1)],
            ir_version=8,
        )
        onnx.save(model, file)
        for data in file.parent.glob(f"{file.stem}.*weights"):
            shutil.copymode(file, data)  # onnx lets only the owner read it.
