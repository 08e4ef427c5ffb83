"""Writes the tagger as two int8 ONNX graphs, and reads its weights back out of them.

A graph takes its passages end to end. Padding them, as training does, takes 1.9 times as long.
"""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

import onnx_ir
import torch
from torch import Tensor, nn

from osimlint.lab.train.networks.encoder import attend
from osimlint.lab.train.networks.graph import QuantisedLinear, write_graph
from osimlint.lab.train.networks.quantisation import Quantised
from osimlint.lab.train.tagger.network import EARLY_HEAD, TOP_HEAD, Network
from osimlint.model.tagger import GRAPHS, MASK_INPUT

BATCH_SIZE = 8


class _Half(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.encoder, self.heads = network.encoder, network.heads


class _Lower(_Half):
    def forward(
        self, states: Tensor, sizes: Tensor, mask: Tensor, adapted: Tensor
    ) -> tuple[Tensor, Tensor]:
        lengths = sizes.tolist()
        states = self.encoder.lower(states, partial(_attend_apart, lengths, lengths, mask), adapted)
        return states, self.heads(EARLY_HEAD, states)


class _Upper(_Half):
    def forward(
        self, context: Tensor, sizes: Tensor, mask: Tensor, adapted: Tensor, *places: Tensor
    ) -> tuple[Tensor, Tensor]:
        """As `Encoder.upper`. The `places` are the near and the picked, each with its sizes."""
        lengths, encoder = sizes.tolist(), self.encoder
        near, picked = ((places[at], places[at + 1].tolist()) for at in (0, 2))
        for number, layer in enumerate(encoder.layers[encoder.shape.lower_layers :]):
            at, counts = picked if number else near
            attention = partial(_attend_apart, counts, lengths, mask[torch.split(at, counts)[0]])
            context = context.index_put([at], layer(context[at], context, attention, adapted))
        states = context[picked[0]]
        return encoder.queries(states), self.heads(TOP_HEAD, states)


def _attend_apart(
    counts: list[int], lengths: list[int], mask: Tensor, query: Tensor, key: Tensor, value: Tensor
) -> Tensor:
    """Each passage attends by itself, and the mask applies to the first."""
    masks = [mask, *[None] * (BATCH_SIZE - 1)]
    parts = (
        torch.split(query, counts, 1),
        torch.split(key, lengths, 2),
        torch.split(value, lengths, 1),
    )
    return torch.cat(list(map(attend, masks, *parts, strict=True)), 1)


def write_tagger(folder: Path, network: Network, linears: Mapping[str, Quantised]) -> None:
    for name, layer in linears.items():
        if not name.endswith("_out"):
            network.set_submodule(name, QuantisedLinear(layer))
    states = torch.zeros(5 * BATCH_SIZE, network.encoder.shape.width)
    sizes = partial(torch.full, [BATCH_SIZE])
    layout = {"sizes": sizes(5), MASK_INPUT: torch.zeros(5, 5), "adapted": torch.ones(1)}
    write_graph(_Lower(network), {"embedded": states} | layout, folder / GRAPHS[0])
    for name, size in {"near": 3, "picked": 2}.items():
        layout |= {name: torch.arange(size * BATCH_SIZE), f"{name}_sizes": sizes(size)}
    write_graph(_Upper(network), {"context": states} | layout, folder / GRAPHS[1])


def read_graph_weights(folder: Path) -> dict[str, Tensor]:
    stored = {
        name: torch.tensor(each.const_value.numpy())
        for graph in GRAPHS
        for name, each in onnx_ir.load(folder / graph).graph.initializers.items()
        if each.const_value
    }
    weights = {name: value for name, value in stored.items() if name.endswith((".weight", ".bias"))}
    for name in (name.removesuffix(".levels") for name in stored if name.endswith(".levels")):
        weight = stored[f"{name}.levels"] * stored[f"{name}.scale"]
        weights[f"{name}.weight"] = weight.T * stored[f"{name}.damping"]
    return weights
