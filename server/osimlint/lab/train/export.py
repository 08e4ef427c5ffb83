"""Moves the tagger between the network that trains and the files that a model folder holds."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from osimlint.lab.train.candidates import Candidates
from osimlint.lab.train.encoder import Encoder, Shape
from osimlint.lab.train.examples import Batch
from osimlint.lab.train.graph import SLOTS, read_graph_weights, write_graphs
from osimlint.lab.train.network import Network

_LARGEST_LEVEL = 63  # The eighth bit of an embedding adds 5 MB to the wheel and no accuracy.


@torch.no_grad()
def export_tagger(network: Network, samples: Iterable[Batch], out: Path) -> None:
    encoder = network.encoder
    weights = {name: value.numpy() for name, value in network.state_dict().items()}
    ranges = {name: each.numpy() for name, each in _input_ranges(network, samples).items()}
    write_graphs(out, encoder.shape, weights, ranges)
    scales = encoder.pieces.abs().amax(1).clamp(min=1e-6) / _LARGEST_LEVEL
    arrays = {
        "piece-levels": (encoder.pieces / scales[:, None]).round().to(torch.int8),
        "piece-scales": scales,
        "piece-biases": encoder.piece_bias,
        "positions": encoder.positions.half(),
    }
    for name, tensor in arrays.items():
        np.save(out / f"{name}.npy", tensor.numpy())
    priors = {name: value.tolist() for name, value in network.priors.state_dict().items()}
    settings = {"shape": asdict(encoder.shape), "slots": SLOTS, "priors": priors}
    (out / "tagger.json").write_text(json.dumps(settings, indent=1) + "\n", encoding="utf-8")


def import_tagger(folder: Path, candidates: Candidates) -> Network:
    """Rebuild a network from a model folder, to within the rounding of its weights."""
    settings = json.loads((folder / "tagger.json").read_text(encoding="utf-8"))
    levels, scales, biases, positions = (
        np.load(folder / f"{name}.npy")
        for name in ("piece-levels", "piece-scales", "piece-biases", "positions")
    )
    weights = read_graph_weights(folder) | {
        "encoder.pieces": levels * scales[:, None],
        "encoder.piece_bias": biases,
        "encoder.positions": positions,
        **{f"priors.{name}": np.array(value) for name, value in settings["priors"].items()},
    }
    state = {name: torch.tensor(value, dtype=torch.float32) for name, value in weights.items()}
    shape = Shape(**settings["shape"])
    units = [len(state[f"encoder.layers.{number}.widen.bias"]) for number in range(shape.layers)]
    encoder = Encoder(shape, units)
    encoder.pieces.copy_(state["encoder.pieces"])  # The network keeps a copy of these.
    network = Network(encoder, candidates, slip_power=1)
    network.load_state_dict(state)
    return network


def _input_ranges(network: Network, samples: Iterable[Batch]) -> dict[str, Tensor]:
    ranges: dict[str, Tensor] = {}

    def record(name: str, _: nn.Module, inputs: tuple[Tensor]) -> None:
        rows = inputs[0].flatten(0, -2)
        ranges[name] = torch.stack(torch.cat([rows, ranges.get(name, rows[:1])]).aminmax(dim=0))

    hooks = [
        module.register_forward_pre_hook(partial(record, name))
        for name, module in network.named_modules()
        if isinstance(module, nn.Linear)
    ]
    for batch in samples:
        context = network.encoder.lower(batch.pieces, batch.visible)
        network.heads.gate(context)
        everything = torch.arange(context.shape[1]).expand(len(context), -1)
        states = network.encoder.upper(context, batch.visible, everything, everything)
        network.encoder.queries(states)
        network.heads.top(states)
    for hook in hooks:
        hook.remove()
    return ranges
