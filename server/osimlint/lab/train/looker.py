"""Makes the looker, and the piece table that the tagger then shares, from a pretrained encoder."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from osimlint.lab.train.encoder import Encoder
from osimlint.lab.train.examples import NO_WORD, Batch
from osimlint.lab.train.export import save_pieces
from osimlint.lab.train.graph import write_looker
from osimlint.lab.train.quantisation import Carrier, quantise_layers
from osimlint.model.piece_table import LOWEST_PACKED

# These and the tagger's bits share out a wheel of 100 MB.
_BITS = 2.95
_PIECE_STEP = 0.5  # Of an embedding's standard deviation. Four bits then hold all but 1 in 8,000.


def export_looker(encoder: Encoder, samples: Sequence[Batch], out: Path) -> None:
    asked: list[Tensor] = []

    def loss(batch: Batch) -> Tensor:
        is_mask = batch.hidden != NO_WORD
        queries = encoder.queries(encoder.whole(batch.pieces, batch.visible)[is_mask])
        asked.append(queries.detach().float())
        logits = functional.linear(queries, encoder.pieces, encoder.piece_bias).float()
        return functional.cross_entropy(logits, batch.hidden[is_mask], reduction="sum")

    network = nn.ModuleDict({"encoder": encoder})  # With the names that the tagger's weights have.
    linears = quantise_layers(network, samples, loss, _BITS)
    write_looker(out, encoder.shape, network.state_dict(), linears)
    queries = torch.cat(asked)
    scales = encoder.pieces.std(1).clamp(min=1e-6) * _PIECE_STEP
    # Not centred, because the tagger's mean query is another, and one bias cannot mend both.
    levels = Carrier(queries.T @ queries / len(queries)).round(encoder.pieces.T / scales).T
    halves = (levels - LOWEST_PACKED).clamp(0, 15).byte()
    save_pieces(encoder, halves[:, ::2] << 4 | halves[:, 1::2], scales, out)
