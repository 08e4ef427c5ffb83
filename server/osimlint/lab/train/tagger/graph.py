"""Writes the tagger as two int8 ONNX graphs, and reads its weights back out of them."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import numpy_helper
from torch import Tensor

from osimlint.lab.train.networks.encoder import Shape
from osimlint.lab.train.networks.graph import CONTRIB, GraphBuilder, Linears
from osimlint.lab.train.tagger.network import EARLY_HEAD, TOP_HEAD
from osimlint.model.tagger import GRAPHS, MASK_INPUT

Weights = Mapping[str, Tensor]

BATCH_SIZE = 8
_INDICES = ("sizes", "near", "near_sizes", "picked", "picked_sizes")


class _Graph(GraphBuilder):
    """Each weight is stored under its name in the network's state dict."""

    def __init__(self, shape: Shape, weights: Weights, linears: Linears) -> None:
        super().__init__(linears)
        self._shape = shape
        self._weights = weights

    def weight(self, name: str) -> str:
        return self.constant(name, self._weights[name].numpy())

    def head(self, name: str, states: str) -> None:
        hidden = self.gelu(self.linear(f"heads.{name}_in", states))
        weight, bias = (self.weight(f"heads.{name}_out.{part}") for part in ("weight", "bias"))
        self.op("Gemm", hidden, weight, bias, transB=1, output=name)

    def attend(self, query: str, key: str, value: str, sizes: str, mask: str) -> str:
        """Each passage attends by itself. Padding them to one length would reorder their sums."""
        alpha = (self._shape.width // self._shape.heads) ** -0.5
        keys, values = (self.split(each, "sizes", BATCH_SIZE, 1) for each in (key, value))
        mixed = []
        for at, own in enumerate(self.split(query, sizes, BATCH_SIZE, 1)):
            scores = self.op("FusedMatMul", own, keys[at], transB=1, alpha=alpha, domain=CONTRIB)
            scores = scores if at else self.op("Add", scores, mask)
            mixed.append(self.op("MatMul", self.op("Softmax", scores), values[at]))
        return self.op("Concat", *mixed, axis=1)

    def gelu(self, states: str) -> str:
        return self.op("Gelu", states, domain=CONTRIB)

    def norm(self, name: str, states: str, **attributes: Any) -> str:
        weight, bias = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        epsilon = self._shape.norm_epsilon
        return self.op("LayerNormalization", states, weight, bias, epsilon=epsilon, **attributes)

    def adapt(self, name: str, states: str, output: str) -> str:
        """Add an adapter's correction, if there is one, times the input `adapted`."""
        if f"{name}.up.bias" not in self._weights:
            return output
        change = self.linear(f"{name}.up", self.gelu(self.linear(f"{name}.down", states)))
        return self.op("Add", output, self.op("Mul", change, "adapted"))

    def layer(self, name: str, states: str, context: str, sizes: str, mask: str) -> str:
        heads, size = self._shape.heads, self._shape.width // self._shape.heads
        query = self.adapt(f"{name}.adapters.query", states, self.linear(f"{name}.query", states))
        query = self.op("Reshape", query, np.array([-1, heads, size]))
        pairs = self.linear(f"{name}.key_value", context)
        pairs = self.op("Reshape", pairs, np.array([-1, 2, heads, size]))
        pairs = self.op("Transpose", pairs, perm=[1, 2, 0, 3])
        key, value = (self.op("Gather", pairs, np.array(half)) for half in (0, 1))
        query = self.op("Transpose", query, perm=[1, 0, 2])
        mixed = self.op("Transpose", self.attend(query, key, value, sizes, mask), perm=[1, 0, 2])
        mixed = self.op("Reshape", mixed, np.array([-1, self._shape.width]))
        states = self.op("Add", states, self.linear(f"{name}.attended", mixed))
        states = self.norm(f"{name}.attended_norm", states)
        wide = self.gelu(self.linear(f"{name}.widen", states))
        change = self.adapt(f"{name}.adapters.narrow", states, self.linear(f"{name}.narrow", wide))
        return self.norm(f"{name}.norm", self.op("Add", states, change))

    def queries(self, states: str) -> None:
        transformed = self.gelu(self.linear("encoder.transform", states))
        self.norm("encoder.transform_norm", transformed, output="queries")


def write_tagger(folder: Path, shape: Shape, weights: Weights, linears: Linears) -> None:
    layers = [f"encoder.layers.{number}" for number in range(shape.layers)]
    floats = [MASK_INPUT, "adapted"] if shape.adapter_units else [MASK_INPUT]
    lower, upper = (_Graph(shape, weights, linears) for _ in GRAPHS)
    _add_lower(lower, layers[: shape.lower_layers])
    lower.save(folder / GRAPHS[0], ["embedded", *floats], ["sizes"], ["context", EARLY_HEAD])
    _add_upper(upper, layers[shape.lower_layers :])
    upper.save(folder / GRAPHS[1], ["context", *floats], _INDICES, ["queries", TOP_HEAD])


def _add_lower(graph: _Graph, layers: Sequence[str]) -> None:
    states = graph.norm("encoder.input_norm", "embedded")
    for name in layers:
        states = graph.layer(name, states, states, "sizes", MASK_INPUT)
    graph.op("Identity", states, output="context")
    graph.head(EARLY_HEAD, states)


def _add_upper(graph: _Graph, layers: Sequence[str]) -> None:
    """The first layer updates the places in `near`, and the others those in `picked`."""
    context = "context"
    for at, name in enumerate(layers):
        places = "picked" if at else "near"
        sizes = f"{places}_sizes"
        mask = graph.op("Gather", MASK_INPUT, graph.split(places, sizes, BATCH_SIZE, 0)[0])
        states = graph.layer(name, graph.op("Gather", context, places), context, sizes, mask)
        context = graph.op(
            "ScatterND", context, graph.op("Unsqueeze", places, np.array([1])), states
        )
    states = graph.op("Gather", context, "picked")
    graph.queries(states)
    graph.head(TOP_HEAD, states)


def read_graph_weights(folder: Path) -> dict[str, NDArray[np.float32]]:
    stored = {
        each.name: numpy_helper.to_array(each)
        for name in GRAPHS
        for each in onnx.load(folder / name).graph.initializer
    }
    weights = {name: value for name, value in stored.items() if name.endswith((".weight", ".bias"))}
    for name in (name.removesuffix(".levels") for name in stored if name.endswith(".levels")):
        weight = stored[f"{name}.levels"] * stored[f"{name}.scale"]
        weights[f"{name}.weight"] = weight.T * stored[f"{name}.damping"]
    return weights
