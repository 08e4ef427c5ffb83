"""Fits a scorer so that it tells the corrections of errors from other edits."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from osimlint.detect.evidence import ERROR_TYPES
from osimlint.detect.scorers import Scorer

# Published text has slips of its own, which nobody has labelled. They are about a tenth as
# frequent as a confidence presumes.
_ERRORS_IN_CLEAN_TEXT = 0.1
_ITERATIONS = 250


class Examples(NamedTuple):
    """A row for each edit. Those of one group compete, with each other and the text as written."""

    values: NDArray[np.float32]
    error_types: NDArray[np.integer]
    groups: NDArray[np.intp]
    right: NDArray[np.bool_]
    weights: NDArray[np.float64]
    """For each group."""
    is_error: NDArray[np.bool_]
    """For each group. An error's right edit may be missing."""


class Capacity(NamedTuple):
    hidden_units: int
    decay: float
    fits: int = 1
    """The scorer is the mean of so many, since one fit's false alarms are much a matter of luck."""


def fit_scorer(inputs: Sequence[str], examples: Examples, capacity: Capacity, seed: int) -> Scorer:
    fits = [_fit(list(inputs), examples, capacity, seed + each) for each in range(capacity.fits)]
    return Scorer(
        list(inputs),
        np.mean([each.linear for each in fits], 0),
        np.hstack([each.hidden for each in fits]),
        np.hstack([each.hidden_bias for each in fits]),
        np.hstack([each.output for each in fits]) / len(fits),
        np.mean([each.biases for each in fits], 0),
    )


def _fit(inputs: list[str], examples: Examples, capacity: Capacity, seed: int) -> Scorer:
    values, types, groups, right, weights, is_error = map(torch.from_numpy, examples)
    mean, spread = values.mean(0), values.std(0, correction=0).clamp(min=0.1)
    values, units = (values - mean) / spread, capacity.hidden_units
    hidden = torch.randn(len(inputs), units, generator=torch.Generator().manual_seed(seed)) * 0.1
    hidden_bias, output, linear, biases, bias = map(
        torch.zeros, (units, units, len(inputs), ERROR_TYPES, 1)
    )

    def loss() -> Tensor:
        odds = torch.tanh(values @ hidden + hidden_bias) @ output + values @ linear
        odds = (odds + biases[types.long()] + bias).double().clamp(max=200)
        totals = torch.zeros_like(weights).index_add(0, groups, odds.exp())
        misfit = totals.log1p() - ~is_error * (_ERRORS_IN_CLEAN_TEXT * totals).log1p()
        total = weights @ misfit - weights[groups[right]] @ odds[right]
        small = output.square().sum() + linear.square().sum() + biases.square().sum()
        return total + capacity.decay * (hidden.square().sum() + small / 8)

    minimise(loss, [hidden, hidden_bias, output, linear, biases, bias])
    hidden, linear = hidden / spread[:, None], linear / spread
    parts = (linear, hidden, hidden_bias - mean @ hidden, output, biases + bias - mean @ linear)
    return Scorer(inputs, *(each.double().numpy() for each in parts))


def minimise(loss: Callable[[], Tensor], weights: list[Tensor]) -> None:
    optimizer = torch.optim.LBFGS(
        [each.requires_grad_() for each in weights],
        max_iter=_ITERATIONS,
        history_size=20,
        line_search_fn="strong_wolfe",
    )

    def closure() -> Tensor:
        optimizer.zero_grad()
        (value := loss()).backward()  # type: ignore[no-untyped-call]
        return value

    optimizer.step(closure)  # type: ignore[no-untyped-call]
    for each in weights:
        each.requires_grad_(False)
