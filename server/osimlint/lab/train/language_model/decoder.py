"""A causal language model of the Llama family, rearranged so that it quantises well."""

import json
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from osimlint.errors import OsimlintError


@dataclass(frozen=True)
class DecoderShape:
    width: int
    heads: int
    key_heads: int
    norm_epsilon: float

    @property
    def head_width(self) -> int:
        return self.width // self.heads


class DecoderLayer(nn.Module):
    start: Tensor
    """The start token's key and value. Its activations are far too large for eight bits."""

    def __init__(self, shape: DecoderShape, weights: dict[str, Tensor]) -> None:
        super().__init__()
        self.shape = shape
        self.query_key_value = _linear(weights["query_key_value"])
        self.attended = _linear(weights["attended"])
        self.widen = _linear(weights["widen"])
        self.narrow = _linear(weights["narrow"])
        self.register_buffer("start", torch.zeros(2, shape.key_heads, 0, shape.head_width))

    def project(self, states: Tensor, angles: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        shape = self.shape
        heads = self.query_key_value(_norm(states, shape)).unflatten(-1, (-1, shape.head_width))
        sizes = [shape.heads, shape.key_heads, shape.key_heads]
        query, key, value = heads.float().transpose(1, 2).split(sizes, 1)
        return _rotary(query, angles), _rotary(key, angles), value

    def forward(self, states: Tensor, angles: Tensor) -> Tensor:
        query, *pair = self.project(states, angles)
        key, value = (
            torch.cat([start.expand(len(states), -1, -1, -1), own], 2).repeat_interleave(
                self.shape.heads // self.shape.key_heads, 1
            )
            for start, own in zip(self.start, pair, strict=True)
        )
        scores = (query @ key.transpose(2, 3)).float() * self.shape.head_width**-0.5
        later = torch.ones(scores.shape[2:], dtype=torch.bool).triu(1 + self.start.shape[2])
        mixed = scores.masked_fill(later, -torch.inf).softmax(-1) @ value
        states = states + self.attended(mixed.transpose(1, 2).flatten(2))
        gate, up = self.widen(_norm(states, self.shape)).chunk(2, -1)
        return states + self.narrow(functional.silu(gate) * up)  # type: ignore[no-any-return]


class Decoder(nn.Module):
    """The start token is implied, and `output` holds the last norm's weights."""

    def __init__(
        self,
        shape: DecoderShape,
        layers: list[DecoderLayer],
        embeddings: Tensor,
        output: Tensor,
        angles: Tensor,
    ) -> None:
        super().__init__()
        self.shape = shape
        self.layers = nn.ModuleList(layers)
        self.embeddings, self.output, self.angles = embeddings, output, angles

    def forward(self, tokens: Tensor) -> Tensor:
        """The logits of the token that follows each."""
        states = self.embeddings[tokens]
        for layer in self.layers:
            states = layer(states, self.angles[1 : tokens.shape[1] + 1])
        return (_norm(states, self.shape) @ self.output @ self.embeddings.T).float()


@torch.no_grad()
def load_decoder(folder: Path, positions: int) -> Decoder:
    """As in QuaRot, fold the norms' weights into the matrices and rotate the hidden states.

    The outputs stay the same, and no channel is much larger than the rest.
    """
    config = json.loads((folder / "config.json").read_bytes())
    if config.get("model_type") != "llama" or not config.get("tie_word_embeddings"):
        raise OsimlintError(f"{folder} is not a Llama model with tied embeddings, as SmolLM2 is")
    saved = {name: each.float() for name, each in load_file(folder / "model.safetensors").items()}
    shape = DecoderShape(
        config["hidden_size"],
        config["num_attention_heads"],
        config["num_key_value_heads"],
        config["rms_norm_eps"],
    )
    random = torch.Generator().manual_seed(0)
    rotation = torch.linalg.qr(torch.randn(shape.width, shape.width, generator=random)).Q

    def layer(name: str) -> DecoderLayer:
        def reading(norm: str, *parts: str) -> Tensor:
            stacked = torch.cat([saved[f"{name}.{part}_proj.weight"] for part in parts])
            return stacked * saved[f"{name}.{norm}_layernorm.weight"] @ rotation  # type: ignore[no-any-return]

        weights = {
            "query_key_value": reading("input", "self_attn.q", "self_attn.k", "self_attn.v"),
            "attended": rotation.T @ saved[f"{name}.self_attn.o_proj.weight"],
            "widen": reading("post_attention", "mlp.gate", "mlp.up"),
            "narrow": rotation.T @ saved[f"{name}.mlp.down_proj.weight"],
        }
        return DecoderLayer(shape, weights)

    layers = [layer(f"model.layers.{number}") for number in range(config["num_hidden_layers"])]
    embeddings = saved["model.embed_tokens.weight"] @ rotation
    rates = config["rope_theta"] ** -(torch.arange(0, shape.head_width, 2) / shape.head_width)
    angles = torch.arange(positions).outer(rates)
    states = embeddings[config["bos_token_id"]][None, None]
    for each in layers:
        start = torch.cat(each.project(states, angles[:1])[1:])
        states, each.start = each(states, angles[:1]), start
    output = rotation.T * saved["model.norm.weight"] @ rotation
    return Decoder(shape, layers, embeddings, output, angles)


def _linear(weight: Tensor) -> nn.Linear:
    layer = nn.Linear(weight.shape[1], weight.shape[0], device="meta")
    layer.weight, layer.bias = nn.Parameter(weight), nn.Parameter(torch.zeros(len(weight)))
    return layer


def _norm(states: Tensor, shape: DecoderShape) -> Tensor:
    return functional.rms_norm(states, [shape.width], eps=shape.norm_epsilon)


def _rotary(heads: Tensor, angles: Tensor) -> Tensor:
    (first, second), cos, sin = heads.chunk(2, -1), angles.cos(), angles.sin()
    return torch.cat([first * cos - second * sin, second * cos + first * sin], -1)
