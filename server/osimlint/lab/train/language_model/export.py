"""The language-model stage: quantises a pretrained causal model, and writes it as one graph."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional
from tqdm import tqdm

from osimlint.lab.train.language_model.decoder import Decoder, load_decoder
from osimlint.lab.train.networks.graph import QuantisedLinear, product_per_token, write_graph
from osimlint.lab.train.networks.quantisation import LARGEST_LEVEL, quantise_layers
from osimlint.model import causal
from osimlint.model.tokenizers import LANGUAGE_MODEL_TOKENIZER, load_tokenizer

_BITS = 4.8  # What a wheel of 160 MB has room for.
_ROW_TOKENS, _BATCH_ROWS, _BATCHES = 48, 16, 32
SAMPLE_WORDS = 60_000


def export_language_model(source: Path, passages: Sequence[str], out: Path) -> None:
    file = out / LANGUAGE_MODEL_TOKENIZER
    Tokenizer.from_file(source / "tokenizer.json").save(file, pretty=False)
    tokenizer = load_tokenizer(file)
    decoder = load_decoder(source, causal.POSITIONS)
    rows = _BATCH_ROWS * _BATCHES
    stream = chain.from_iterable(tokenizer.encode(f"{text}\n").ids for text in passages)
    tokens = torch.tensor(list(stream))
    samples = torch.split(tokens.unfold(0, _ROW_TOKENS, _ROW_TOKENS)[:rows], _BATCH_ROWS)

    def loss(batch: Tensor) -> Tensor:
        logits = decoder(batch[:, :-1]).flatten(0, 1)
        return functional.cross_entropy(logits, batch[:, 1:].flatten(), reduction="sum")

    linears = quantise_layers(decoder, tqdm(samples, "language model"), loss, _BITS)
    for name, layer in linears.items():
        # No rotation reaches the feed-forward units, and they have outliers.
        decoder.set_submodule(name, QuantisedLinear(layer, per_token=name.endswith("narrow")))
    inputs = {
        "tokens": torch.arange(5),
        "positions": torch.arange(5)[None],
        "mask": torch.zeros(5, 6),
        "picked": torch.arange(3),
        "wanted": torch.arange(4),
    }
    write_graph(_Graph(decoder), inputs, out / causal.GRAPH)


class _Graph(nn.Module):
    """For each of the `picked` places, gives the logits of the `wanted` tokens, and the normaliser
    of the commonest tokens."""

    def __init__(self, decoder: Decoder) -> None:
        super().__init__()
        self.decoder = decoder
        # Their mean is large. Left in, it would take most of the seven bits.
        self.mean = nn.Buffer(decoder.embeddings.mean(0))
        centred, cut = decoder.embeddings - self.mean, causal.COMMON_TOKENS
        self.scales = nn.Buffer(centred.abs().amax(1) / LARGEST_LEVEL)
        self.common_scales = nn.Buffer(self.scales[:cut].clone())
        levels = (centred / self.scales[:, None]).round().char()
        self.common = nn.Buffer(levels[:cut].T.contiguous())
        self.rare = nn.Buffer(levels[min(cut, len(levels) - 1) :].clone())

    def forward(
        self, tokens: Tensor, positions: Tensor, mask: Tensor, picked: Tensor, wanted: Tensor
    ) -> tuple[Tensor, Tensor]:
        states = self._embedded(tokens) + self.mean
        queries = self.decoder.queries(states[None], positions, mask, picked)[0]
        common = product_per_token(queries, self.common, self.common_scales)
        # logsumexp gives the same, but takes several times as long.
        normalisers = common[:, 0] - common.log_softmax(1)[:, 0]
        return functional.linear(queries, self._embedded(wanted)), normalisers

    def _embedded(self, tokens: Tensor) -> Tensor:
        cut = self.common.shape[1]
        common = self.common.index_select(1, tokens.clamp(max=cut - 1)).T.float()
        rare = self.rare.index_select(0, (tokens - cut).clamp(min=0)).float()
        return torch.where(tokens[:, None] < cut, common, rare) * self.scales[tokens][:, None]
