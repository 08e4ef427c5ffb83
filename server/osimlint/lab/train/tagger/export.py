"""Moves the tagger between the network that trains and the files that a model folder holds."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from osimlint.lab.train.networks.encoder import Encoder, Shape
from osimlint.lab.train.networks.quantisation import LARGEST_LEVEL, quantise_layers
from osimlint.lab.train.tagger import graph
from osimlint.lab.train.tagger.candidates import Candidates
from osimlint.lab.train.tagger.examples import Batch
from osimlint.lab.train.tagger.losses import label_losses
from osimlint.lab.train.tagger.network import Network
from osimlint.model import piece_table
from osimlint.model.tagger import BATCH_SIZE_KEY, CLITICS_KEY

_WATCHED_SHARE = 1  # As a language model, the encoder takes every piece to the top.
# Beside a language model of its own, a wheel has less room.
_FEW_BITS, _MANY_BITS = 3.8, 8
_PIECE_STEP = 0.5  # Of an embedding's standard deviation. Four bits then hold all but 1 in 8,000.


def export_tagger(
    network: Network, samples: Sequence[Batch], sources: set[str], out: Path, *, knows_clitics: bool
) -> None:
    """`sources` are those of the corrections that it has learned from."""

    def loss(batch: Batch) -> Tensor:
        return torch.stack(
            list(label_losses(batch, network.read(batch, _WATCHED_SHARE)).values())
        ).sum()

    encoder = network.encoder
    bits = _MANY_BITS if encoder.shape.adapter_units else _FEW_BITS
    linears = quantise_layers(network, samples, loss, bits)
    graph.write_tagger(out, network, linears)
    priors = {name: value.tolist() for name, value in network.priors.state_dict().items()}
    settings = {"shape": asdict(encoder.shape), BATCH_SIZE_KEY: graph.BATCH_SIZE, "priors": priors}
    settings |= {"sources": sorted(sources), CLITICS_KEY: knows_clitics}
    (out / "tagger.json").write_text(json.dumps(settings, indent=1) + "\n", encoding="utf-8")


def learned_sources(folder: Path) -> set[str]:
    return set(json.loads((folder / "tagger.json").read_bytes()).get("sources", ()))


def import_tagger(folder: Path, candidates: Candidates) -> Network:
    """Rebuild a network from a model folder, to within the quantisation of its weights."""
    settings = json.loads((folder / "tagger.json").read_text(encoding="utf-8"))
    priors = {f"priors.{name}": torch.tensor(value) for name, value in settings["priors"].items()}
    state = graph.read_graph_weights(folder) | priors
    shape = Shape(**settings["shape"])
    units = [len(state[f"encoder.layers.{number}.widen.bias"]) for number in range(shape.layers)]
    encoder = Encoder(shape, len(state["encoder.layers.0.query.bias"]), units)
    load_pieces(encoder, folder)
    network = Network(encoder, candidates, error_type_power=1)
    own = network.state_dict()
    # Up to format 2, the last head had one more output.
    network.load_state_dict(
        own | {name: each[: len(own[name])] if each.ndim else each for name, each in state.items()}
    )
    return network


def save_pieces(encoder: Encoder, out: Path) -> None:
    """Before training, which leaves the embeddings alone and gets used to their quantisation."""
    pieces = encoder.pieces
    if encoder.shape.adapter_units:
        scales = pieces.abs().amax(1).clamp(min=1e-6) / LARGEST_LEVEL
        levels = (pieces / scales[:, None]).round().char()
    else:
        scales = pieces.std(1).clamp(min=1e-6) * _PIECE_STEP
        halves = (
            ((pieces / scales[:, None]).round() - piece_table.LOWEST_PACKED).clamp(0, 15).byte()
        )
        levels = halves[:, ::2] << 4 | halves[:, 1::2]
    tensors = (levels.contiguous(), scales, encoder.piece_bias, encoder.positions.half())
    for name, tensor in zip(piece_table.FILES, tensors, strict=True):
        np.save(out / name, tensor.numpy())


def load_pieces(encoder: Encoder, folder: Path) -> None:
    stored, *others = (np.load(folder / name) for name in piece_table.FILES)
    levels, scales, biases, positions = map(
        torch.from_numpy, [piece_table.unpacked(stored), *others]
    )
    encoder.pieces.copy_(levels * scales[:, None])
    encoder.piece_bias.copy_(biases)
    encoder.positions.copy_(positions)
