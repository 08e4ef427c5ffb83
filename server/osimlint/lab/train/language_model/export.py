"""The language-model stage: quantises a pretrained causal model, and writes it as one graph."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from onnx import TensorProto
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional
from tqdm import tqdm

from osimlint.lab.train.language_model.decoder import Decoder, DecoderLayer, load_decoder
from osimlint.lab.train.networks.graph import CONTRIB, GraphBuilder, Linears
from osimlint.lab.train.networks.quantisation import LARGEST_LEVEL, quantise_layers
from osimlint.model import causal

_BITS = 4.8  # What a wheel of 160 MB has room for.
_ROW_TOKENS, _BATCH_ROWS, _BATCHES = 48, 16, 32
SAMPLE_WORDS = 60_000


def export_language_model(source: Path, passages: Sequence[str], out: Path) -> None:
    Tokenizer.from_file(source / "tokenizer.json").save(out / causal.TOKENIZER, pretty=False)
    tokenizer = causal.load_tokenizer(out)
    decoder = load_decoder(source, causal.POSITIONS)
    rows = _BATCH_ROWS * _BATCHES
    stream = chain.from_iterable(tokenizer.encode(f"{text}\n").ids for text in passages)
    tokens = torch.tensor(list(stream))
    samples = torch.split(tokens.unfold(0, _ROW_TOKENS, _ROW_TOKENS)[:rows], _BATCH_ROWS)

    def loss(batch: Tensor) -> Tensor:
        logits = decoder(batch[:, :-1]).flatten(0, 1)
        return functional.cross_entropy(logits, batch[:, 1:].flatten(), reduction="sum")

    linears = quantise_layers(decoder, tqdm(samples, "language model"), loss, _BITS)
    _DecoderGraph(decoder, linears).write(out / causal.GRAPH)


class _DecoderGraph(GraphBuilder):
    def __init__(self, decoder: Decoder, linears: Linears) -> None:
        super().__init__(linears)
        self._decoder = decoder

    def write(self, file: Path) -> None:
        """For each of the `picked` places, the graph gives the logits of the `wanted` tokens,
        and the normaliser of the commonest tokens."""
        decoder, shape, op = self._decoder, self._decoder.shape, self.op
        # Their mean is large. Left in, it would take most of the seven bits.
        mean = decoder.embeddings.mean(0)
        scales = (decoder.embeddings - mean).abs().amax(1) / LARGEST_LEVEL
        levels = ((decoder.embeddings - mean) / scales[:, None]).round().char().numpy()
        self.constant("common", levels[: causal.COMMON_TOKENS].T.copy())
        self.constant("rare", levels[min(causal.COMMON_TOKENS, len(levels) - 1) :])
        self.constant("scales", scales[:, None].numpy())
        self.constant("ones", np.ones(shape.width, np.float32))
        self.constant("cos", decoder.angles.cos().numpy())
        self.constant("sin", decoder.angles.sin().numpy())

        states = op("Add", self._embedded("tokens"), mean.numpy())
        mask = op("Tile", "mask", np.array([shape.heads // shape.key_heads, 1]))
        for number, layer in enumerate(decoder.layers):
            assert isinstance(layer, DecoderLayer)
            states = op("Add", states, self._attention(f"layers.{number}", layer, states, mask))
            if number == len(decoder.layers) - 1:
                states = op("Gather", states, "picked")
            states = op("Add", states, self._feed_forward(f"layers.{number}", layer, states))
        states = op("MatMul", self._norm(states), decoder.output.numpy())
        op("Gemm", states, self._embedded("wanted"), transB=1, output="logits")
        self._normalisers(states, scales[: causal.COMMON_TOKENS].numpy())
        indices = ["tokens", "positions", "picked", "wanted"]
        self.save(file, ["mask"], indices, ["logits", "normalisers"])

    def _embedded(self, tokens: str) -> str:
        op, cut = self.op, np.array(self.constants["common"].shape[1])
        common = op(
            "Transpose", op("Gather", "common", op("Min", tokens, cut - np.array([1])), axis=1)
        )
        rare = op("Gather", "rare", op("Max", op("Sub", tokens, cut), np.array(0)))
        is_common = op("Unsqueeze", op("Less", tokens, cut), np.array([1]))
        levels = op(
            "Where", is_common, *(op("Cast", each, to=TensorProto.FLOAT) for each in (common, rare))
        )
        return op("Mul", levels, op("Gather", "scales", tokens))

    def _norm(self, states: str) -> str:
        epsilon = self._decoder.shape.norm_epsilon
        return self.op("SimplifiedLayerNormalization", states, "ones", epsilon=epsilon, axis=-1)

    def _parts(self, states: str, sizes: list[int], axis: int) -> list[str]:
        return self.split(states, self.constant(f"sizes{sizes}", np.array(sizes)), len(sizes), axis)

    def _attention(self, name: str, layer: DecoderLayer, states: str, mask: str) -> str:
        shape, op = layer.shape, self.op
        heads, key_heads, size = shape.heads, shape.key_heads, shape.head_width
        parts = self.linear(f"{name}.query_key_value", self._norm(states))
        parts = op("Reshape", parts, np.array([1, -1, heads + 2 * key_heads, size]))
        parts = op("Transpose", parts, perm=[0, 2, 1, 3])
        parts, value = self._parts(parts, [heads + key_heads, key_heads], 1)
        parts = op("RotaryEmbedding", parts, "positions", "cos", "sin", domain=CONTRIB)
        query, key = self._parts(parts, [heads, key_heads], 1)
        key, value = (
            op("Concat", start[None].numpy(), own, axis=2)
            for start, own in zip(layer.start, (key, value), strict=True)
        )
        # The heads that share a key go in one product.
        query = op("Reshape", query, np.array([1, key_heads, -1, size]))
        scores = op("FusedMatMul", query, key, transB=1, alpha=size**-0.5, domain=CONTRIB)
        mixed = op("MatMul", op("Softmax", op("Add", scores, mask)), value)
        mixed = op("Transpose", op("Reshape", mixed, np.array([heads, -1, size])), perm=[1, 0, 2])
        return self.linear(f"{name}.attended", op("Reshape", mixed, np.array([-1, shape.width])))

    def _feed_forward(self, name: str, layer: DecoderLayer, states: str) -> str:
        op, narrow = self.op, f"{name}.narrow"
        wide = self.linear(f"{name}.widen", self._norm(states))
        gate, up = self._parts(wide, [layer.narrow.in_features] * 2, 1)
        wide = self.damped(narrow, op("Mul", op("QuickGelu", gate, alpha=1.0, domain=CONTRIB), up))
        # No rotation reaches these, and they have outliers, so each token gets a scale of its own.
        peaks = self._peaks(wide)
        change = op("Mul", self.product(narrow, op("Div", wide, peaks), 1 / 127, 128), peaks)
        return op("Add", change, self.linears[narrow].bias)

    def _peaks(self, states: str) -> str:
        peaks = self.op("ReduceMax", self.op("Abs", states), axes=[1])
        return self.op("Add", peaks, np.array(1e-12, np.float32))

    def _normalisers(self, states: str, scales: NDArray[np.float32]) -> None:
        op, peaks = self.op, self._peaks(states)
        step, zero = np.array(1 / 127, np.float32), np.array(128, np.uint8)
        queries = op("QuantizeLinear", op("Div", states, peaks), step, zero)
        logits = op("MatMulIntegerToFloat", queries, "common", step, scales, zero, domain=CONTRIB)
        logits = op("Mul", logits, peaks)
        # ReduceLogSumExp gives the same, but takes several times as long.
        firsts = (
            op("Gather", each, np.array(0), axis=1) for each in (logits, op("LogSoftmax", logits))
        )
        op("Sub", *firsts, output="normalisers")
