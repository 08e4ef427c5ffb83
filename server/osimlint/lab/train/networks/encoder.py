"""A RoBERTa encoder whose upper layers update only the tokens that the early exit picks."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

Attention = Callable[[Tensor, Tensor, Tensor], Tensor]
_PLAIN_LAYERS = 2  # These have no adapters, which spares training the way back through them.


@dataclass(frozen=True)
class Shape:
    pieces: int
    positions: int
    width: int
    heads: int
    layers: int
    norm_epsilon: float
    adapter_units: int = 0
    """If any, only adapters are trained, and the masked language model passes them by."""

    @property
    def lower_layers(self) -> int:
        return self.layers // 2


def attend(mask: Tensor | None, query: Tensor, key: Tensor, value: Tensor) -> Tensor:
    """`key` comes transposed. Spelled out, as the fused kernel's backward pass is slow on a CPU."""
    scores = (query @ key).float() * query.shape[-1] ** -0.5
    return (scores if mask is None else scores + mask).softmax(-1) @ value  # type: ignore[no-any-return]


def padded_attention(visible: Tensor) -> Attention:
    return partial(attend, torch.where(visible[:, None, None], 0, -torch.inf))


class Adapter(nn.Module):
    """A small trained correction beside a part that stays as it was pretrained."""

    def __init__(self, width: int, units: int, outputs: int) -> None:
        super().__init__()
        self.down, self.up = nn.Linear(width, units), nn.Linear(units, outputs)
        for weights in self.up.parameters():
            nn.init.zeros_(weights)

    def forward(self, states: Tensor) -> Tensor:
        return self.up(functional.gelu(self.down(states)))  # type: ignore[no-any-return]


class Layer(nn.Module):
    def __init__(self, shape: Shape, attention: int, units: int, adapter_units: int) -> None:
        """`attention` is the width of all the heads together."""
        super().__init__()
        self.adapters = nn.ModuleDict()
        if adapter_units:
            self.adapters["query"] = Adapter(shape.width, adapter_units // 4, attention)
            self.adapters["narrow"] = Adapter(shape.width, adapter_units, shape.width)
        self.heads = shape.heads
        self.query = nn.Linear(shape.width, attention)
        self.key_value = nn.Linear(shape.width, 2 * attention)
        self.attended = nn.Linear(attention, shape.width)
        self.attended_norm = nn.LayerNorm(shape.width, shape.norm_epsilon)
        self.widen = nn.Linear(shape.width, units)
        self.narrow = nn.Linear(units, shape.width)
        self.norm = nn.LayerNorm(shape.width, shape.norm_epsilon)

    def forward(
        self, states: Tensor, context: Tensor, attention: Attention, adapted: Tensor | int = 1
    ) -> Tensor:
        """Update `states`, which attend to `context`. With `adapted` at 0, adapters have no say."""

        def corrected(name: str, output: Tensor) -> Tensor:
            return (
                output + self.adapters[name](states) * adapted if name in self.adapters else output
            )

        query, key, value = (
            part.unflatten(-1, (self.heads, -1)).transpose(-3, -2)
            for part in (
                corrected("query", self.query(states)),
                *self.key_value(context).chunk(2, -1),
            )
        )
        mixed = attention(query, key.mT, value).transpose(-3, -2).flatten(-2)
        states = self.attended_norm(states + self.attended(mixed))
        change = corrected("narrow", self.narrow(functional.gelu(self.widen(states))))
        return self.norm(states + change)  # type: ignore[no-any-return]


class Encoder(nn.Module):
    def __init__(self, shape: Shape, attention: int, feed_forward_units: Sequence[int]) -> None:
        super().__init__()
        self.shape = shape
        self.pieces = nn.Parameter(torch.empty(shape.pieces, shape.width), requires_grad=False)
        self.piece_bias = nn.Parameter(torch.empty(shape.pieces), requires_grad=False)
        self.positions = nn.Parameter(
            torch.empty(shape.positions, shape.width), requires_grad=False
        )
        self.input_norm = nn.LayerNorm(shape.width, shape.norm_epsilon)
        self.layers = nn.ModuleList(
            Layer(shape, attention, units, shape.adapter_units * (number >= _PLAIN_LAYERS))
            for number, units in enumerate(feed_forward_units)
        )
        self.transform = nn.Linear(shape.width, shape.width)
        self.transform_norm = nn.LayerNorm(shape.width, shape.norm_epsilon)
        for name, weights in self.named_parameters() if shape.adapter_units else ():
            weights.requires_grad_(".adapters." in name)

    def embed(self, pieces: Tensor) -> Tensor:
        return self.pieces[pieces] + self.positions[: pieces.shape[1]]

    def lower(self, embedded: Tensor, attention: Attention, adapted: Tensor | int = 1) -> Tensor:
        states: Tensor = self.input_norm(embedded)
        for layer in self.layers[: self.shape.lower_layers]:
            states = layer(states, states, attention, adapted)
        return states

    def upper(self, context: Tensor, attention: Attention, near: Tensor, picked: Tensor) -> Tensor:
        """Carry the `picked` tokens to the top, and those `near` them up one layer as context.

        Without that one layer the context is too stale, and masked words get harder to guess.
        """
        for at, layer in enumerate(self.layers[self.shape.lower_layers :]):
            index = (picked if at else near)[..., None].expand(-1, -1, self.shape.width)
            context = context.scatter(1, index, layer(context.gather(1, index), context, attention))
        return context.gather(1, picked[..., None].expand(-1, -1, self.shape.width))

    def queries(self, states: Tensor) -> Tensor:
        """Vectors whose product with a piece's embedding says how well that piece fits."""
        return self.transform_norm(functional.gelu(self.transform(states)))  # type: ignore[no-any-return]


LAYER_NAMES = {
    "query": ["attention.self.query"],
    "key_value": ["attention.self.key", "attention.self.value"],
    "attended": ["attention.output.dense"],
    "attended_norm": ["attention.output.LayerNorm"],
    "widen": ["intermediate.dense"],
    "narrow": ["output.dense"],
    "norm": ["output.LayerNorm"],
}


def load_pretrained(folder: Path, positions: int, adapter_units: int) -> Encoder:
    """Read a masked language model of the RoBERTa family, saved in Hugging Face's layout."""
    config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
    saved = load_file(folder / "model.safetensors")
    shape = Shape(
        pieces=config["vocab_size"],
        positions=positions,
        width=config["hidden_size"],
        heads=config["num_attention_heads"],
        layers=config["num_hidden_layers"],
        norm_epsilon=config["layer_norm_eps"],
        adapter_units=adapter_units,
    )
    first = config["pad_token_id"] + 1  # RoBERTa numbers positions from after the padding id.
    state = {
        "pieces": saved["roberta.embeddings.word_embeddings.weight"],
        "piece_bias": saved["lm_head.bias"],
        "positions": saved["roberta.embeddings.position_embeddings.weight"][first:][:positions]
        + saved["roberta.embeddings.token_type_embeddings.weight"][0],
    }
    names = {
        "input_norm": ["roberta.embeddings.LayerNorm"],
        "transform": ["lm_head.dense"],
        "transform_norm": ["lm_head.layer_norm"],
    } | {
        f"layers.{number}.{ours}": [f"roberta.encoder.layer.{number}.{name}" for name in theirs]
        for number in range(shape.layers)
        for ours, theirs in LAYER_NAMES.items()
    }
    for ours, theirs in names.items():
        for part in ("weight", "bias"):
            state[f"{ours}.{part}"] = torch.cat([saved[f"{name}.{part}"] for name in theirs])
    encoder = Encoder(shape, shape.width, [config["intermediate_size"]] * shape.layers)
    encoder.load_state_dict(encoder.state_dict() | state)
    return encoder
