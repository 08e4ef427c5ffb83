"""Moves the tagger between the network that trains and the files that a model folder holds."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from osimlint.detect import looker
from osimlint.errors import OsimlintError
from osimlint.lab.train.candidates import Candidates
from osimlint.lab.train.encoder import Encoder, Shape
from osimlint.lab.train.examples import Batch
from osimlint.lab.train.graph import SLOTS, read_graph_weights, write_tagger
from osimlint.lab.train.losses import label_losses
from osimlint.lab.train.network import Network
from osimlint.lab.train.quantisation import LARGEST_LEVEL, quantise_layers
from osimlint.model import piece_table

_WATCHED_SHARE = 1  # A look without a looker takes every piece to the top.
_BITS_BESIDE_LOOKER, _BITS_ALONE = 3.8, 8


def export_tagger(network: Network, samples: Sequence[Batch], out: Path) -> None:
    """A looker has brought its own piece table, and leaves less room in the wheel."""

    def loss(batch: Batch) -> Tensor:
        return torch.stack(
            list(label_losses(batch, network.read(batch, _WATCHED_SHARE)).values())
        ).sum()

    encoder, has_looker = network.encoder, (out / looker.FILE).exists()
    bits = _BITS_BESIDE_LOOKER if has_looker else _BITS_ALONE
    linears = quantise_layers(network, samples, loss, bits)
    write_tagger(out, encoder.shape, network.state_dict(), linears)
    if not has_looker:
        scales = encoder.pieces.abs().amax(1).clamp(min=1e-6) / LARGEST_LEVEL
        save_pieces(encoder, (encoder.pieces / scales[:, None]).round().char(), scales, out)
    priors = {name: value.tolist() for name, value in network.priors.state_dict().items()}
    settings = {"shape": asdict(encoder.shape), "slots": SLOTS, "priors": priors}
    (out / "tagger.json").write_text(json.dumps(settings, indent=1) + "\n", encoding="utf-8")


def import_tagger(folder: Path, pieces_folder: Path, candidates: Candidates) -> Network:
    """Rebuild a network from a model folder, to within the rounding of its weights."""
    settings = json.loads((folder / "tagger.json").read_text(encoding="utf-8"))
    priors = {f"priors.{name}": np.array(value) for name, value in settings["priors"].items()}
    weights = read_graph_weights(folder) | priors
    state = {name: torch.tensor(value, dtype=torch.float32) for name, value in weights.items()}
    shape = Shape(**settings["shape"])
    units = [len(state[f"encoder.layers.{number}.widen.bias"]) for number in range(shape.layers)]
    encoder = Encoder(shape, units)
    load_pieces(encoder, pieces_folder)
    network = Network(encoder, candidates, slip_power=1)
    network.load_state_dict(network.state_dict() | state)
    return network


def save_pieces(encoder: Encoder, levels: Tensor, scales: Tensor, out: Path) -> None:
    tensors = (
        levels.contiguous(),
        scales,
        encoder.piece_bias,
        encoder.positions.half(),
    )
    for name, tensor in zip(piece_table.FILES, tensors, strict=True):
        np.save(out / name, tensor.numpy())


def load_pieces(encoder: Encoder, folder: Path) -> None:
    stored, *others = (np.load(folder / name) for name in piece_table.FILES)
    levels, scales, biases, positions = map(
        torch.from_numpy, [piece_table.unpacked(stored), *others]
    )
    if levels.shape != encoder.pieces.shape:
        raise OsimlintError("the look encoder must be as wide as the tagger's, with as many pieces")
    encoder.pieces.copy_(levels * scales[:, None])
    encoder.piece_bias.copy_(biases)
    encoder.positions.copy_(positions)
