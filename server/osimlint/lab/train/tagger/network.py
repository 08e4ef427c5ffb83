"""The tagger as it is trained: the encoder, and the heads on it."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from osimlint.lab.train.errors.learning import MEANT_POWER, WRITTEN_POWER
from osimlint.lab.train.networks.encoder import Encoder, padded_attention
from osimlint.lab.train.tagger.candidates import Candidates
from osimlint.lab.train.tagger.examples import NO_WORD, Batch
from osimlint.lexicon.error_types import ERROR_TYPE_ODDS
from osimlint.model.candidate_tokens import ERROR_TYPE_PRIOR, SIZES, CandidateTokens

EARLY_HEAD, TOP_HEAD = "gate", "top"  # As released models store them.
PICKED_SHARE = 0.22
_HEAD_WIDTH = 256
_NEAR_PER_PICKED = 2.4


class Heads(nn.ModuleDict):
    """Each gives the log odds that a word is wrong. The top one adds a bonus for keeping it."""

    def __init__(self, width: int) -> None:
        super().__init__()
        for name, biases in {EARLY_HEAD: [-2.0], TOP_HEAD: [-1.0, -4.0]}.items():
            self[f"{name}_in"] = nn.Linear(width, _HEAD_WIDTH)
            self[f"{name}_out"] = nn.Linear(_HEAD_WIDTH, len(biases))
            self[f"{name}_out"].bias = nn.Parameter(torch.tensor(biases))

    def forward(self, name: str, states: Tensor) -> Tensor:
        hidden = functional.gelu(self[f"{name}_in"](states)).float()
        with torch.autocast(states.device.type, enabled=False):
            return self[f"{name}_out"](hidden)  # type: ignore[no-any-return]


def _priors(error_type_power: float) -> nn.ParameterDict:
    """The terms of a score that do not depend on context. They start at the error model's."""
    starts = {
        ERROR_TYPE_PRIOR: torch.from_numpy(np.log(ERROR_TYPE_ODDS) * error_type_power),
        "piece_weights": torch.tensor([[1, 0, 0], [0.8, 0, 0.2], [0.7, 0.1, 0.2]]),
        "size": torch.zeros(SIZES),
        "meant_count": torch.full((SIZES,), (MEANT_POWER - 1) / 2),
        "share": torch.tensor(0.5),
        "written_count": torch.tensor(-WRITTEN_POWER),
    }
    return nn.ParameterDict(starts.items())


class Choice(NamedTuple):
    """The places that pass the early exit, and the look-alikes of the words at the `picked`."""

    near: Tensor
    picked: Tensor
    lookalikes: CandidateTokens
    filled: Tensor
    log_counts: Tensor


class Outputs(NamedTuple):
    choice: Choice
    states: tuple[Tensor, Tensor]
    """Of every piece after the lower layers, and of the picked words at the top."""
    early_logits: Tensor
    """For every word."""
    error_logits: Tensor
    scores: Tensor
    """For each picked word, the score of keeping it, then that of each look-alike."""
    fills: Tensor
    """For each picked mask, the score of every piece."""


class Network(nn.Module):
    def __init__(self, encoder: Encoder, candidates: Candidates, error_type_power: float) -> None:
        super().__init__()
        self.encoder = encoder
        self.heads = Heads(encoder.shape.width)
        self.priors = _priors(error_type_power)
        self._candidates = candidates

    def read(
        self, batch: Batch, picked_share: float = PICKED_SHARE, choice: Choice | None = None
    ) -> Outputs:
        attention = padded_attention(batch.visible)
        context = self.encoder.lower(self.encoder.embed(batch.pieces), attention)
        early_logits = self.heads(EARLY_HEAD, context)[..., 0]
        choice = choice or self._choose(batch, early_logits.detach(), picked_share)
        states = self.encoder.upper(context, attention, choice.near, choice.picked)
        queries = self.encoder.queries(states)
        error_logits, bonus = self.heads(TOP_HEAD, states).unbind(-1)
        pieces, words, hidden = (
            grid.gather(1, choice.picked) for grid in (batch.pieces, batch.words, batch.hidden)
        )
        at_word, at_mask = words != NO_WORD, hidden != NO_WORD
        return Outputs(
            choice,
            (context[batch.visible], states[at_word]),
            early_logits[batch.words != NO_WORD],
            error_logits[at_word],
            self._scores(queries[at_word], bonus[at_word], pieces[at_word], choice),
            (queries[at_mask] @ self.encoder.pieces.T).float() + self.encoder.piece_bias,
        )

    def _choose(self, batch: Batch, early_logits: Tensor, share: float) -> Choice:
        urgency = torch.where(batch.words != NO_WORD, early_logits, -torch.inf)
        urgency = urgency.masked_fill(batch.hidden != NO_WORD, torch.inf)
        urgency[:, 0] = torch.inf  # The start mark, where attention rests, must stay current.
        length = urgency.shape[1]
        picked = urgency.topk(min(length, 2 + round(length * share))).indices
        places = torch.arange(length, device=picked.device)
        distances = (places - picked[..., None]).abs().amin(1) + ~batch.visible * length
        distances = distances.scatter(1, picked, 0)
        near = (-distances).topk(min(length, round(picked.shape[1] * _NEAR_PER_PICKED))).indices
        words = batch.words.gather(1, picked)
        written = [batch.tagged[at] for at in words[words != NO_WORD].tolist()]
        return Choice(near, picked, *self._candidates.of(written, picked.device))

    def _scores(self, queries: Tensor, bonus: Tensor, pieces: Tensor, choice: Choice) -> Tensor:
        lookalikes = choice.lookalikes
        wanted = torch.cat([pieces[:, None], lookalikes.pieces.flatten(1)], 1)
        distinct, places = torch.unique(wanted, return_inverse=True)
        products = (queries @ self.encoder.pieces[distinct].T).gather(1, places)
        fits = products.float() + self.encoder.piece_bias[wanted]
        priors = dict(self.priors.named_parameters())
        swap = lookalikes.scores(fits[:, 1:].reshape(lookalikes.pieces.shape), priors)
        keep = fits[:, 0] + bonus + priors["written_count"] * choice.log_counts
        return torch.cat([keep[:, None], swap.masked_fill(~choice.filled, -1e4)], 1)
