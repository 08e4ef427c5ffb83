"""Quantises linear layers to small integers, coarsely where the network can best bear it.

Each weight is stored as one byte, but a wheel is zipped, so fewer distinct values take less room.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import torch
from torch import Tensor, nn

from osimlint.lab.train.networks.precision import mixed_precision

# Seven bits, because u8 x s8 sums can saturate on x86 processors without VNNI.
LARGEST_LEVEL = 63
_DAMPING_POWER = 0.6
_RIDGE = 0.02  # Of the mean variance, for directions that the samples seldom take.
_STEADYING = 0.3  # Of a layer's mean sensitivity, since each output's own is a noisy estimate.
_QUANTISED_TOGETHER = 128
_UNIT_NORMAL_BITS = math.log2(2 * math.pi * math.e) / 2


class Quantised(NamedTuple):
    """Inputs times `damping` lie between `low` and `high`. `levels` has a row for each."""

    levels: Tensor
    scale: Tensor
    damping: Tensor
    bias: Tensor
    low: float
    high: float


@dataclass
class Usage:
    """What a linear layer gets on sample text, and how much the loss minds each of its outputs."""

    extremes: Tensor
    total: Tensor
    products: Tensor
    sensitivity: Tensor
    rows: int = 0

    @classmethod
    def of(cls, layer: nn.Linear) -> Usage:
        outputs, inputs = layer.weight.shape
        zeros = torch.zeros
        return cls(zeros(2, inputs), zeros(inputs), zeros(inputs, inputs), zeros(outputs))

    def add(self, inputs: Tensor) -> None:
        rows = inputs.detach().flatten(0, -2).float()
        self.extremes = torch.stack(torch.cat([rows, self.extremes]).aminmax(dim=0))
        self.total += rows.sum(0)
        self.products.addmm_(rows.T, rows)
        self.rows += len(rows)

    def add_gradient(self, gradient: Tensor) -> None:
        self.sensitivity += gradient.flatten(0, -2).float().square().sum(0)

    @property
    def mean(self) -> Tensor:
        return self.total / max(self.rows, 1)

    @property
    def covariance(self) -> Tensor:
        return self.products / max(self.rows, 1) - self.mean.outer(self.mean)


def _watch[Sample](
    network: nn.Module, samples: Iterable[Sample], loss: Callable[[Sample], Tensor]
) -> dict[str, Usage]:
    def record(usage: Usage, _: nn.Module, inputs: tuple[Tensor], output: Tensor) -> None:
        usage.add(inputs[0])
        output.requires_grad_().register_hook(usage.add_gradient)  # type: ignore[no-untyped-call]

    layers = {name: each for name, each in network.named_modules() if isinstance(each, nn.Linear)}
    usages = {name: Usage.of(layer) for name, layer in layers.items()}
    hooks = [layers[name].register_forward_hook(partial(record, usages[name])) for name in layers]
    network.requires_grad_(False)
    for batch in samples:
        with mixed_precision():
            value = loss(batch)
        value.backward()  # type: ignore[no-untyped-call]
    for hook in hooks:
        hook.remove()
    return usages


def quantise_layers[Sample](
    network: nn.Module, samples: Iterable[Sample], loss: Callable[[Sample], Tensor], bits: float
) -> dict[str, Quantised]:
    """Spend about `bits` of entropy on the mean weight, so that each adds as much to the loss."""
    usages = _watch(network, samples, loss)
    layers = {name: _Layer(network.get_submodule(name), usages[name]) for name in usages}
    spent = sum(each.bits.sum() * len(each.weight) for each in layers.values())
    spare = float(spent) / sum(each.weight.numel() for each in layers.values()) - bits
    return {name: each.quantised(2**spare) for name, each in layers.items()}


def _brief(values: Tensor) -> Tensor:
    """With zeros for their last two bytes, which then zip to nothing."""
    return values.bfloat16().float()


class _Layer:
    def __init__(self, layer: nn.Module, usage: Usage) -> None:
        assert isinstance(layer, nn.Linear)
        # A few input channels are far larger than the rest and would take all of the eight bits.
        # As in SmoothQuant, part of their size is moved into the weights.
        peaks = usage.extremes.abs().amax(0)
        self._damping = _brief((peaks.clamp(min=peaks.median()) + 1e-6) ** -_DAMPING_POWER)
        self._extremes, self._mean = usage.extremes * self._damping, usage.mean * self._damping
        self._bias, self.weight = layer.bias, layer.weight.T / self._damping[:, None]
        self._gptq = Gptq(usage.covariance * self._damping.outer(self._damping))
        sensitivity = usage.sensitivity + _STEADYING * usage.sensitivity.mean() + 1e-20
        self._steps = (sensitivity * self._gptq.variance).rsqrt()
        spreads = self.weight.square().mean(0).sqrt() + 1e-12
        self.bits = (spreads / self._steps).log2() + _UNIT_NORMAL_BITS

    def quantised(self, coarseness: float) -> Quantised:
        finest = (self.weight.abs().amax(0) + 1e-12) / LARGEST_LEVEL
        steps = _brief((self._steps * coarseness).maximum(finest))
        levels = self._gptq.levels(self.weight / steps)
        bias = self._bias + self._mean @ (self.weight - levels * steps)
        low, high = map(float, self._extremes.aminmax())
        return Quantised(levels, steps, self._damping, bias, low, high)


class Gptq:
    """Makes up for each input's quantisation error with the inputs that vary along with it."""

    def __init__(self, covariance: Tensor) -> None:
        self._order = covariance.diag().argsort(descending=True, stable=True)
        ridge = (_RIDGE * covariance.diag().mean() + 1e-9) * torch.eye(len(covariance))
        ordered = (covariance + ridge)[self._order][:, self._order]
        inverse = torch.cholesky_inverse(torch.linalg.cholesky(ordered))
        factor = torch.linalg.cholesky(inverse, upper=True)
        self._shares = factor / factor.diag()[:, None]
        self.variance = factor.diag().pow(-2).mean()
        """Of an input, once the others have made up what they can."""

    def levels(self, values: Tensor) -> Tensor:
        """`values` has a row for each input."""
        values, shares = values[self._order].contiguous(), self._shares
        levels = torch.empty_like(values)
        for start in range(0, len(values), _QUANTISED_TOGETHER):
            end = min(start + _QUANTISED_TOGETHER, len(values))
            for at in range(start, end):
                values[at] -= shares[start:at, at] @ values[start:at]
                levels[at] = values[at].round().clamp(-LARGEST_LEVEL, LARGEST_LEVEL)
                values[at] -= levels[at]  # From here on, the row holds its error.
            values[end:] -= shares[start:end, end:].T @ values[start:end]
        return levels[self._order.argsort()].to(torch.int8)
