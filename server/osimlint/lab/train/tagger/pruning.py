"""Drops feed-forward units from the tagger's layers, which makes it quicker and smaller."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from osimlint.lab.train.networks.encoder import Layer
from osimlint.lab.train.networks.precision import mixed_precision
from osimlint.lab.train.tagger.examples import Batch
from osimlint.lab.train.tagger.network import Network

_DROPPED_TOGETHER = 128
_RIDGE = 0.01  # Of the mean variance. It keeps units that the sample seldom wakes from blowing up.


@torch.no_grad()
def prune_layers(
    network: Network, samples: Sequence[Batch], lower_units: int | None, upper_units: int | None
) -> None:
    """Leave each layer at most that many units, refitted to stand in for those that are dropped."""
    encoder = network.encoder
    for number, layer in enumerate(encoder.layers):
        assert isinstance(layer, Layer)
        is_lower = number < encoder.shape.lower_layers
        units = lower_units if is_lower else upper_units
        if units and layer.widen.out_features > units:
            _prune(layer, _activations(network, layer, samples, is_lower), units)


def _activations(
    network: Network, layer: Layer, samples: Sequence[Batch], is_lower: bool
) -> Tensor:
    seen: list[Tensor] = []
    with layer.narrow.register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0])):
        for batch in samples:
            with mixed_precision():
                network.read(batch)
            seen[-1] = seen[-1][batch.visible] if is_lower else seen[-1].flatten(0, 1)
    return torch.cat(seen).float()


def _prune(layer: Layer, activations: Tensor, units: int) -> None:
    """As in Optimal Brain Surgeon, drop the units whose output the others can best make up."""
    mean, covariance = activations.mean(0), activations.T.cov().double()
    covariance += _RIDGE * covariance.diag().mean() * torch.eye(len(mean))
    wanted = layer.narrow.weight.double() @ covariance
    kept = torch.arange(len(mean))
    while True:
        inverse = torch.cholesky_inverse(torch.linalg.cholesky(covariance[kept][:, kept]))
        weight = (wanted[:, kept] @ inverse).float()
        if len(kept) == units:
            break
        losses = weight.square().sum(0) / inverse.diag()
        kept = kept[losses.topk(max(units, len(kept) - _DROPPED_TOGETHER)).indices]
    widen, narrow = layer.widen, layer.narrow
    narrow.bias.add_(narrow.weight @ mean - weight @ mean[kept])
    narrow.weight = nn.Parameter(weight)
    widen.weight, widen.bias = nn.Parameter(widen.weight[kept]), nn.Parameter(widen.bias[kept])
    widen.out_features = narrow.in_features = units
