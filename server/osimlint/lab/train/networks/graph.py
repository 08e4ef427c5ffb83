"""Writes a quantised network as an int8 ONNX graph."""

import logging
from pathlib import Path
from tempfile import TemporaryDirectory

import onnx_ir
import onnxruntime
import torch
from onnx_ir.passes import common as passes
from onnxscript import optimizer, rewriter
from torch import Tensor, nn
from torch.onnx.ops import symbolic

from osimlint.lab.train.networks.quantisation import Quantised
from osimlint.model.graph import EXACT_UNPACKED

_OPSET = 23
_LARGEST_FILE = 45_000_000  # Git hosts warn at 50 MB.
_SMALLEST_EXTERNAL = 1024  # Shape inference has to see the small constants.

# The exporter warns that torchvision and triton are missing, though it needs neither.
for _name in ("torch.onnx", "torch.utils.flop_counter"):
    logging.getLogger(_name).setLevel(logging.ERROR)


class QuantisedLinear(nn.Module):
    """Stands in for a linear layer in a graph, and computes nothing in torch.

    The inputs' scale is fixed or else each token's own, so no passage's scores depend on another's.
    """

    def __init__(self, layer: Quantised, *, per_token: bool = False) -> None:
        super().__init__()
        self.levels, self.scale, self.damping, self.bias = map(nn.Buffer, layer[:4])
        self._step = max(layer.high - layer.low, 1e-6) / 255
        self._zero = round(-layer.low / self._step)
        self._per_token = per_token

    def forward(self, states: Tensor) -> Tensor:
        states = states * self.damping
        if self._per_token:
            return product_per_token(states, self.levels, self.scale) + self.bias
        return _product(states, self._step, self._zero, self.levels, self.scale, self.bias)


def product_per_token(states: Tensor, levels: Tensor, scale: Tensor) -> Tensor:
    peaks = states.abs().amax(-1, keepdim=True).clamp(min=1e-12)
    return _product(states / peaks, 1 / 127, 128, levels, scale, None) * peaks


def _product(
    states: Tensor, step: float, zero: int, levels: Tensor, scale: Tensor, bias: Tensor | None
) -> Tensor:
    size, offset = torch.tensor(step), torch.tensor(zero, dtype=torch.uint8)
    states = symbolic(
        "QuantizeLinear", [states, size, offset], dtype=torch.uint8, shape=states.shape
    )
    return symbolic(
        "com.microsoft::MatMulIntegerToFloat",
        [states, levels, size, scale, offset, None, bias],
        dtype=torch.float32,
        shape=[*states.shape[:-1], levels.shape[1]],
        version=1,
    )


def write_graph(network: nn.Module, inputs: dict[str, Tensor], file: Path) -> None:
    """`inputs` are examples in the order of `forward`, whose sizes above 1 may vary."""
    shapes = torch.export.ShapesCollection()  # type: ignore[no-untyped-call]
    for each in inputs.values():
        shapes[each] = {at: torch.export.Dim.AUTO for at, size in enumerate(each.shape) if size > 1}
    program = torch.onnx.export(
        network.eval(),
        tuple(inputs.values()),
        input_names=list(inputs),
        dynamic_shapes=shapes,  # type: ignore[arg-type]
        opset_version=_OPSET,
        optimize=False,  # It would merge equal weights, which `--from` could then not read back.
        verbose=False,
    )
    assert program
    optimizer.inline(model := program.model)
    optimizer.fold_constants(model, onnx_shape_inference=True)
    rewriter.rewrite(model)
    passes.ClearMetadataAndDocStringPass()(model)  # They name the trainer's own source files.
    for stale in file.parent.glob(f"{file.stem}*.weights"):
        stale.unlink()
    # Kept beside the graph, the weights are mapped into memory instead of parsed.
    onnx_ir.save(
        _fused(model),
        file,
        external_data=f"{file.stem}.weights",
        size_threshold_bytes=_SMALLEST_EXTERNAL,
        max_shard_size_bytes=_LARGEST_FILE,
    )


def keep_floats_unpacked(file: Path) -> None:
    """Make a graph's results the same whether or not ONNX Runtime packs its weights.

    A packed float matrix is summed in another order. Behind an Identity, it is never packed.
    """
    model = onnx_ir.load(file)
    for node in list(model.graph):
        if node.op_type in ("MatMul", "Gemm") and (matrix := node.inputs[1]) and matrix.const_value:
            model.graph.insert_before(node, copy := onnx_ir.node("Identity", [matrix]))
            copy.outputs[0].name = f"{matrix.name}.unpacked"
            node.replace_input_with(1, copy.outputs[0])
    model.metadata_props[EXACT_UNPACKED] = "true"
    onnx_ir.save(model, file)


def _fused(model: onnx_ir.Model) -> onnx_ir.Model:
    """Once here, since the linter loads a graph as it is. Unfused, it is up to 6% slower."""
    with TemporaryDirectory() as folder:
        options = onnxruntime.SessionOptions()
        # The next level would suit this machine's processor alone.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
        options.optimized_model_filepath = file = f"{folder}/fused.onnx"
        onnxruntime.InferenceSession(
            onnx_ir.to_proto(model).SerializeToString(),
            options,
            ["CPUExecutionProvider"],
        )
        return onnx_ir.load(file)
