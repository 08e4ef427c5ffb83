"""Drops feed-forward units from the lower layers, which every word has to pass through."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from osimlint.lab.train.encoder import Encoder, Layer
from osimlint.lab.train.examples import Batch

_DROPPED_TOGETHER = 128
_RIDGE = 0.01  # Of the mean variance. It keeps units that the sample seldom wakes from blowing up.


@torch.no_grad()
def thin_encoder(encoder: Encoder, samples: Sequence[Batch], units: int) -> None:
    """Leave each lower layer at most `units`, refitted to stand in for those that are dropped."""
    for layer in encoder.layers[: encoder.shape.lower_layers]:
        assert isinstance(layer, Layer)
        if layer.widen.out_features > units:
            _thin(layer, _activations(encoder, layer, samples), units)


def _activations(encoder: Encoder, layer: Layer, samples: Sequence[Batch]) -> Tensor:
    seen: list[Tensor] = []
    with layer.narrow.register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0])):
        for batch in samples:
            with torch.autocast("cpu", torch.bfloat16):
                encoder.lower(batch.pieces, batch.visible)
            seen[-1] = seen[-1][batch.visible]
    return torch.cat(seen).float()


def _thin(layer: Layer, activations: Tensor, units: int) -> None:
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
