"""A causal language model of the Llama family, rearranged so that it quantises well."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional
from torch.onnx.ops import aten_decompositions, rotary_embedding

from osimlint.errors import OsimlintError
from osimlint.lab.train.networks.encoder import attend


@dataclass(frozen=True)
class DecoderShape:
    width: int
    heads: int
    key_heads: int

    @property
    def head_width(self) -> int:
        return self.width // self.heads


class DecoderLayer(nn.Module):
    def __init__(self, shape: DecoderShape, weights: dict[str, Tensor], norm: nn.RMSNorm) -> None:
        super().__init__()
        self.shape, self.norm = shape, norm
        self.query_key_value, self.attended, self.widen, self.narrow = map(
            _linear, weights.values()
        )
        # The start token's key and value. Its activations are far too large for eight bits.
        self.start = nn.Buffer(torch.zeros(2, shape.key_heads, 0, shape.head_width))

    def project(self, states: Tensor, rotate: Callable[[Tensor], Tensor]) -> list[Tensor]:
        shape = self.shape
        heads = self.query_key_value(self.norm(states)).unflatten(-1, (-1, shape.head_width))
        heads = heads.float().transpose(1, 2)
        pair, value = torch.split(heads, [shape.heads + shape.key_heads, shape.key_heads], 1)
        return [*torch.split(rotate(pair), [shape.heads, shape.key_heads], 1), value]

    def forward(
        self,
        states: Tensor,
        rotate: Callable[[Tensor], Tensor],
        mask: Tensor,
        picked: Tensor | None = None,
    ) -> Tensor:
        query, *pair = self.project(states, rotate)
        rows, size = len(states), self.shape.head_width
        key, value = (
            torch.cat([start.expand(rows, -1, -1, -1), own], 2)
            for start, own in zip(self.start, pair, strict=True)
        )
        # The heads that share a key go in one product.
        mixed = attend(mask, query.reshape(rows, self.shape.key_heads, -1, size), key.mT, value)
        states = states + self.attended(mixed.reshape(query.shape).transpose(1, 2).flatten(2))
        states = states if picked is None else states.index_select(1, picked)
        gate, up = self.widen(self.norm(states)).chunk(2, -1)
        return states + self.narrow(functional.silu(gate) * up)  # type: ignore[no-any-return]


class Decoder(nn.Module):
    """The start token is implied, and `output` holds the last norm's weights."""

    def __init__(
        self, layers: list[DecoderLayer], embeddings: Tensor, output: Tensor, angles: Tensor
    ) -> None:
        super().__init__()
        self.shape, self.norm, self.layers = layers[0].shape, layers[0].norm, nn.ModuleList(layers)
        self.embeddings = embeddings
        self.output, self.cos, self.sin = map(nn.Buffer, (output, angles.cos(), angles.sin()))

    def rotation(self, positions: Tensor) -> Callable[[Tensor], Tensor]:
        """The operator has no gradient, which quantising needs, but its decomposition has."""
        decomposed = aten_decompositions()[torch.ops.onnx.RotaryEmbedding.opset23]
        rotate = rotary_embedding if torch.onnx.is_in_onnx_export() else decomposed
        return lambda heads: rotate(heads, self.cos, self.sin, positions)

    def queries(
        self, states: Tensor, positions: Tensor, mask: Tensor, picked: Tensor | None = None
    ) -> Tensor:
        """Vectors whose product with a token's embedding is its logit to come next."""
        mask = mask.repeat(self.shape.heads // self.shape.key_heads, 1)
        for number, layer in enumerate(self.layers, 1):
            last = picked if number == len(self.layers) else None
            states = layer(states, self.rotation(positions), mask, last)
        return self.norm(states) @ self.output  # type: ignore[no-any-return]

    def forward(self, tokens: Tensor) -> Tensor:
        """The logits of the token that follows each."""
        size = tokens.shape[1]
        positions = torch.arange(1, size + 1).expand_as(tokens)
        mask = torch.full((size, size + 1), -torch.inf).triu(2)
        return (self.queries(self.embeddings[tokens], positions, mask) @ self.embeddings.T).float()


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
    )
    norm = nn.RMSNorm(shape.width, config["rms_norm_eps"])
    random = torch.Generator().manual_seed(0)
    rotation = torch.linalg.qr(torch.randn(shape.width, shape.width, generator=random)).Q

    def layer(name: str) -> DecoderLayer:
        def reading(before: str, *parts: str) -> Tensor:
            stacked = torch.cat([saved[f"{name}.{part}_proj.weight"] for part in parts])
            return stacked * saved[f"{name}.{before}_layernorm.weight"] @ rotation  # type: ignore[no-any-return]

        weights = {
            "query_key_value": reading("input", "self_attn.q", "self_attn.k", "self_attn.v"),
            "attended": rotation.T @ saved[f"{name}.self_attn.o_proj.weight"],
            "widen": reading("post_attention", "mlp.gate", "mlp.up"),
            "narrow": rotation.T @ saved[f"{name}.mlp.down_proj.weight"],
        }
        return DecoderLayer(shape, weights, norm)

    layers = [layer(f"model.layers.{number}") for number in range(config["num_hidden_layers"])]
    embeddings = saved["model.embed_tokens.weight"] @ rotation
    rates = config["rope_theta"] ** -(torch.arange(0, shape.head_width, 2) / shape.head_width)
    output = rotation.T * saved["model.norm.weight"] @ rotation
    decoder = Decoder(layers, embeddings, output, torch.arange(positions).outer(rates))
    states = embeddings[config["bos_token_id"]][None, None]
    rotate = decoder.rotation(torch.zeros(1, 1, dtype=torch.long))
    for each in layers:
        start = torch.cat(each.project(states, rotate)[1:])
        states, each.start = each(states, rotate, None), nn.Buffer(start)
    return decoder


def _linear(weight: Tensor) -> nn.Linear:
    layer = nn.Linear(weight.shape[1], weight.shape[0], device="meta")
    layer.weight, layer.bias = nn.Parameter(weight), nn.Parameter(torch.zeros(len(weight)))
    return layer
