"""Narrows the tagger's attention heads and feed-forward layers, which makes it quicker."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple

import torch
from torch import Tensor, nn

from osimlint.lab.train.networks.encoder import Layer
from osimlint.lab.train.networks.precision import mixed_precision
from osimlint.lab.train.tagger.examples import Batch
from osimlint.lab.train.tagger.network import Network

_DROPPED_TOGETHER = 128
_RIDGE = 0.01  # Of the mean variance. It keeps units that the sample seldom wakes from blowing up.


class Widths(NamedTuple):
    """The most that pruning leaves, or None for no limit."""

    lower_units: int | None
    upper_units: int | None
    head_width: int | None


class _Activations(NamedTuple):
    """A row for each token of the samples."""

    queries: Tensor
    keys_and_values: Tensor
    mixed: Tensor
    units: Tensor


@torch.no_grad()
def prune_layers(network: Network, samples: Sequence[Batch], widths: Widths) -> None:
    """What is left of each layer is refitted to stand in for what is dropped."""
    encoder = network.encoder
    for number, layer in enumerate(encoder.layers if any(widths) else ()):
        assert isinstance(layer, Layer)
        seen = _activations(network, layer, samples)
        units = widths.lower_units if number < encoder.shape.lower_layers else widths.upper_units
        if units and layer.widen.out_features > units:
            _drop_units(layer, seen.units, units)
        if widths.head_width and layer.query.out_features > layer.heads * widths.head_width:
            _narrow_heads(layer, seen, widths.head_width)


def _activations(network: Network, layer: Layer, samples: Sequence[Batch]) -> _Activations:
    seen: defaultdict[nn.Module, list[Tensor]] = defaultdict(list)
    parts = layer.query, layer.key_value, layer.attended, layer.narrow

    def record(visible: Tensor, part: nn.Module, inputs: tuple[Tensor], output: Tensor) -> None:
        rows = output if part in parts[:2] else inputs[0]
        seen[part].append(rows[visible] if rows.shape[:2] == visible.shape else rows.flatten(0, 1))

    for batch in samples:
        with ExitStack() as hooks, mixed_precision():
            for part in parts:
                hooks.enter_context(part.register_forward_hook(partial(record, batch.visible)))
            network.read(batch)
    return _Activations(*(torch.cat(seen[part]).float() for part in parts))


def _drop_units(layer: Layer, activations: Tensor, units: int) -> None:
    """As in Optimal Brain Surgeon, drop the units whose output the others can best make up."""
    mean, covariance = activations.mean(0), _with_ridge(activations.T.cov().double())
    wanted = layer.narrow.weight.double() @ covariance
    kept = torch.arange(len(mean))
    while True:
        inverse = torch.cholesky_inverse(torch.linalg.cholesky(covariance[kept][:, kept]))
        weight = (wanted[:, kept] @ inverse).float()
        if len(kept) == units:
            break
        losses = weight.square().sum(0) / inverse.diag()
        kept = kept[losses.topk(max(units, len(kept) - _DROPPED_TOGETHER)).indices]
    narrow = layer.narrow
    _set(narrow, weight, narrow(mean) - weight @ mean[kept])
    _set(layer.widen, layer.widen.weight[kept], layer.widen.bias[kept])


def _narrow_heads(layer: Layer, seen: _Activations, width: int) -> None:
    """Each head keeps the directions that matter most to its scores, and to its output."""
    keys, mean = seen.keys_and_values.chunk(2, 1)[0], seen.mixed.mean(0)
    factors = partial(_low_rank_factors, heads=layer.heads, rank=width)
    # A softmax ignores what all keys share.
    to_query, to_key = factors(seen.queries, keys - keys.mean(0))
    to_query *= (len(to_query) / layer.query.out_features) ** 0.5  # Scores are scaled by width.
    to_output, to_value = factors(layer.attended.weight, seen.mixed - mean)
    weight = layer.attended.weight @ to_output.T
    _set(layer.attended, weight, layer.attended(mean) - weight @ to_value @ mean)
    mapped = {layer.query: to_query, layer.key_value: torch.block_diag(to_key, to_value)}  # type: ignore[no-untyped-call]
    if "query" in layer.adapters:
        mapped[layer.adapters.get_submodule("query.up")] = to_query  # type: ignore[index]
    for linear, matrix in mapped.items():
        _set(linear, matrix @ linear.weight, matrix @ linear.bias)


def _low_rank_factors(left: Tensor, right: Tensor, heads: int, rank: int) -> list[Tensor]:
    """A map for each side's rows, which best keeps their products with the other's in each head."""
    parts = (each.unflatten(1, (heads, -1)).transpose(0, 1).double() for each in (left, right))  # type: ignore[no-untyped-call]
    roots = [torch.linalg.cholesky(_with_ridge(each.mT @ each / each.shape[1])) for each in parts]
    first, values, second = torch.linalg.svd(roots[0].mT @ roots[1])
    sizes = values[:, :rank, None].sqrt()
    return [
        torch.block_diag(*(sizes * vectors[:, :rank] @ root.inverse())).float()  # type: ignore[no-untyped-call]
        for vectors, root in zip((first.mT, second), roots, strict=True)
    ]


def _with_ridge(moments: Tensor) -> Tensor:
    variance = moments.diagonal(dim1=-2, dim2=-1).mean(-1)[..., None, None]
    return moments + _RIDGE * variance * torch.eye(moments.shape[-1])


def _set(linear: nn.Linear, weight: Tensor, bias: Tensor) -> None:
    is_trained = linear.weight.requires_grad
    linear.weight, linear.bias = (nn.Parameter(each, is_trained) for each in (weight, bias))
    linear.out_features, linear.in_features = weight.shape
