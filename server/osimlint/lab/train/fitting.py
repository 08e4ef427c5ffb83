"""Fits a scorer so that it tells the corrections of errors from the look-alikes of right words."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor

from osimlint.detect.decision import Scorer, columns
from osimlint.detect.evidence import DOCUMENT, TOPIC, suspect_numbers
from osimlint.lab.train.cases import Cases
from osimlint.lexicon.slips import Slip

_HIDDEN_UNITS = 12
_ERROR_RATE = 1 / 300  # What a confidence presumes: a draft with one slip a page.
_ERRORS_IN_CLEAN_TEXT = 0.25  # Relative to that. Published text has its own slips, unlabelled.
DECAY = 24.0
_ADJUSTMENT_DECAY = 3.0
# With fewer held-out words, errors at their true rate would be too light to shape the weights.
_ENOUGH_WORDS, _MOST_EMPHASIS = 700_000, 8
# Labelled errors come in short excerpts and clean text in long ones, which is all that these
# inputs would learn from them.
_TELLS_LENGTH = {*DOCUMENT, *TOPIC, "passage_words", "context_words", "quoted"}
# These grow with a passage's words, and are safe to adjust where both kinds of text have as many.
_FITS, _LIKE_LENGTHS = {"word_fit", "candidate_fit"}, 0.2


def fit_scorer(
    inputs: Sequence[str], clean: Cases, wrong: Cases, seed: int, decay: float
) -> Scorer:
    emphasis = min(max(_ENOUGH_WORDS / clean.words, 1), _MOST_EMPHASIS)
    problem = _Problem(list(inputs), clean, wrong, emphasis)
    random = torch.Generator().manual_seed(seed)
    hidden = torch.randn(len(inputs), _HIDDEN_UNITS, generator=random, dtype=torch.float64) * 0.1
    hidden_bias, output, linear, slips, bias = (
        torch.zeros(size, dtype=torch.float64)
        for size in (_HIDDEN_UNITS, _HIDDEN_UNITS, len(inputs), len(Slip), 1)
    )

    def loss() -> Tensor:
        odds = torch.tanh(problem.values @ hidden + hidden_bias) @ output
        odds = odds + problem.values @ linear + slips[problem.slips] + bias
        penalty = hidden.square().sum() + (output.square().sum() + linear.square().sum()) / 8
        return problem.loss(odds) + decay * (penalty + slips.square().sum())

    _minimise(loss, [hidden, hidden_bias, output, linear, slips, bias])
    plain_hidden, hidden_shift = problem.unscaled(hidden)
    plain_linear, shift = problem.unscaled(linear)
    return Scorer(
        list(inputs),
        plain_linear.numpy(),
        plain_hidden.numpy(),
        (hidden_bias + hidden_shift).numpy(),
        output.numpy(),
        (slips + bias + shift).numpy() - math.log(emphasis),
    )


def mean_scorer(scorers: Sequence[Scorer]) -> Scorer:
    return Scorer(
        scorers[0].inputs,
        np.mean([each.linear for each in scorers], 0),
        np.hstack([each.hidden for each in scorers]),
        np.hstack([each.hidden_bias for each in scorers]),
        np.hstack([each.output for each in scorers]) / len(scorers),
        np.mean([each.slips for each in scorers], 0),
    )


def adjust_scorer(scorer: Scorer, clean: Cases, wrong: Cases) -> Scorer:
    """Move only the linear weights, and only a little, towards errors that people really made."""
    problem = _Problem(scorer.inputs, clean, wrong)
    start = torch.from_numpy(
        np.concatenate([scorer.odds(each.evidence) for each in (clean, wrong)])
    )
    linear, slips, bias = (
        torch.zeros(size, dtype=torch.float64) for size in (len(scorer.inputs), len(Slip), 1)
    )

    gap = clean.evidence["context_words"].mean() - wrong.evidence["context_words"].mean()
    fixed = _TELLS_LENGTH if abs(gap) < _LIKE_LENGTHS else _TELLS_LENGTH | _FITS
    free = torch.tensor([name not in fixed for name in scorer.inputs])

    def loss() -> Tensor:
        odds = start + problem.values @ (linear * free) + slips[problem.slips] + bias
        penalty = linear.square().sum() + slips.square().sum() / 8
        return problem.loss(odds) + _ADJUSTMENT_DECAY * penalty

    _minimise(loss, [linear, slips, bias])
    plain, shift = problem.unscaled(linear)
    return replace(
        scorer,
        linear=scorer.linear + plain.numpy(),
        slips=scorer.slips + (slips + bias + shift).numpy(),
    )


class _Problem:
    """Standardised inputs, and the loss of a softmax over each suspect's look-alikes and itself."""

    def __init__(self, inputs: list[str], clean: Cases, wrong: Cases, emphasis: float = 1) -> None:
        evidence = np.concatenate([clean.evidence, wrong.evidence])
        values = torch.from_numpy(columns(evidence, inputs))
        self._mean, self._spread = values.mean(0), values.std(0, correction=0) + 1e-3
        self.values = (values - self._mean) / self._spread
        self.slips = torch.from_numpy(evidence["slip"].astype(np.int64))
        right_words, errors = suspect_numbers(clean.evidence), suspect_numbers(wrong.evidence)
        self._first_error = int(right_words.max(initial=-1)) + 1
        self._suspects = torch.from_numpy(np.concatenate([right_words, errors + self._first_error]))
        self._right = torch.from_numpy(np.concatenate([clean.right, wrong.right]))
        self._error_weight = emphasis * _ERROR_RATE * clean.words / max(wrong.errors, 1)

    def loss(self, odds: Tensor) -> Tensor:
        ones = torch.ones(int(self._suspects[-1]) + 1, dtype=odds.dtype)
        odds = odds.clamp(max=200)
        totals = ones.index_add(0, self._suspects, odds.exp())
        clean, errors = totals[: self._first_error], totals[self._first_error :]
        alarmed = (clean / (1 + _ERRORS_IN_CLEAN_TEXT * (clean - 1))).log().sum()
        return alarmed + self._error_weight * (errors.log().sum() - odds[self._right].sum())

    def unscaled(self, weights: Tensor) -> tuple[Tensor, Tensor]:
        """Weights for the inputs as they come, and the bias that goes with them."""
        plain = (weights.t() / self._spread).t()
        return plain, -self._mean @ plain


def _minimise(loss: Callable[[], Tensor], weights: list[Tensor]) -> None:
    optimizer = torch.optim.LBFGS(
        [each.requires_grad_() for each in weights], max_iter=300, line_search_fn="strong_wolfe"
    )

    def closure() -> Tensor:
        optimizer.zero_grad()
        (value := loss()).backward()  # type: ignore[no-untyped-call]
        return value

    optimizer.step(closure)  # type: ignore[no-untyped-call]
    for each in weights:
        each.requires_grad_(False)
