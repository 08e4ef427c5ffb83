"""The tagger as it is trained: the encoder, the heads on it, and their losses."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from osimlint.detect.speller import SIZES
from osimlint.lab.train.candidates import Candidates
from osimlint.lab.train.encoder import Encoder
from osimlint.lab.train.error_model import MEANT_COUNT_POWER, WRITTEN_COUNT_POWER
from osimlint.lab.train.examples import NO_WORD, Batch
from osimlint.lexicon.slips import SLIP_ODDS

_HEAD_WIDTH = 256
_MASK_WEIGHT = 0.5
_NEAR_PER_PICKED = 2.4
_USUAL_NORMALISER = 18.0  # About where the pretrained models' log partition function lies.


class Heads(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.gate_in = nn.Linear(width, _HEAD_WIDTH)
        self.gate_out = nn.Linear(_HEAD_WIDTH, 1)
        self.top_in = nn.Linear(width, _HEAD_WIDTH)
        self.top_out = nn.Linear(_HEAD_WIDTH, 3)
        with torch.no_grad():
            self.gate_out.bias.fill_(-2)
            self.top_out.bias.copy_(torch.tensor([-1.0, -4.0, _USUAL_NORMALISER]))

    def gate(self, states: Tensor) -> Tensor:
        """The log odds that a word is wrong, as far as the lower layers can tell."""
        return self.gate_out(functional.gelu(self.gate_in(states)))[..., 0].float()  # type: ignore[no-any-return]

    def top(self, states: Tensor) -> Tensor:
        """The log odds that a word is wrong, a bonus for keeping it, and a mask's normaliser."""
        hidden = functional.gelu(self.top_in(states)).float()
        with torch.autocast(states.device.type, enabled=False):
            return self.top_out(hidden)  # type: ignore[no-any-return]


class Priors(nn.Module):
    """The terms of a score that do not depend on context. They start at the error model's."""

    def __init__(self, slip_power: float) -> None:
        super().__init__()
        self.slip = nn.Parameter(torch.from_numpy(np.log(SLIP_ODDS) * slip_power))
        self.piece_weights = nn.Parameter(torch.tensor([[1, 0, 0], [0.8, 0, 0.2], [0.7, 0.1, 0.2]]))
        self.size = nn.Parameter(torch.zeros(SIZES))
        self.meant_count = nn.Parameter(torch.full((SIZES,), MEANT_COUNT_POWER / 2))
        self.share = nn.Parameter(torch.tensor(0.5))
        self.written_count = nn.Parameter(torch.tensor(-WRITTEN_COUNT_POWER))


class Network(nn.Module):
    narrow_pieces: Tensor

    def __init__(self, encoder: Encoder, candidates: Candidates, slip_power: float) -> None:
        super().__init__()
        self.encoder = encoder
        self.heads = Heads(encoder.shape.width)
        self.priors = Priors(slip_power)
        self._candidates = candidates
        self.register_buffer("narrow_pieces", encoder.pieces.bfloat16(), persistent=False)

    def losses(self, batch: Batch, picked_share: float) -> dict[str, Tensor]:
        is_word, is_mask = batch.words != NO_WORD, batch.hidden != NO_WORD
        is_wrong = (batch.meant != NO_WORD).float()
        context = self.encoder.lower(batch.pieces, batch.visible)
        gate = self.heads.gate(context)
        urgency = torch.where(is_word, gate.detach(), -torch.inf).masked_fill(is_mask, torch.inf)
        urgency[:, 0] = torch.inf  # The start mark, where attention rests, must stay current.
        length = urgency.shape[1]
        picked = urgency.topk(min(length, 2 + round(length * picked_share))).indices
        places = torch.arange(length, device=picked.device)
        distances = (places - picked[..., None]).abs().amin(1) + ~batch.visible * length
        distances = distances.scatter(1, picked, 0)
        near = (-distances).topk(min(length, round(picked.shape[1] * _NEAR_PER_PICKED))).indices
        states = self.encoder.upper(context, batch.visible, near, picked)
        queries = self.encoder.queries(states)
        doubt, bonus, normaliser = self.heads.top(states).unbind(-1)

        pieces, words, meant, hidden = (
            grid.gather(1, picked)
            for grid in (batch.pieces, batch.words, batch.meant, batch.hidden)
        )
        at_word, at_mask = words != NO_WORD, hidden != NO_WORD
        written = [batch.spellings[at] for at in words[at_word].tolist()]
        scores = self._scores(queries[at_word], bonus[at_word], pieces[at_word], written)
        fills = (queries[at_mask] @ self.narrow_pieces.T).float() + self.encoder.piece_bias
        binary = functional.binary_cross_entropy_with_logits
        totals = {
            "tag": functional.cross_entropy(scores, meant[at_word] + 1, reduction="sum"),
            "gate": binary(gate[is_word], is_wrong[is_word], reduction="sum"),
            "doubt": binary(doubt[at_word], (meant[at_word] != NO_WORD).float(), reduction="sum")
            / 4,
            "mask": functional.cross_entropy(fills, hidden[at_mask], reduction="sum")
            * _MASK_WEIGHT,
            # With the normaliser predicted, linting never has to score the whole vocabulary.
            "normaliser": functional.huber_loss(
                normaliser[at_mask], fills.logsumexp(1), reduction="sum"
            )
            / 4,
        }
        return {name: total / is_word.sum().clamp(min=1) for name, total in totals.items()}

    def _scores(self, queries: Tensor, bonus: Tensor, pieces: Tensor, words: list[str]) -> Tensor:
        """For each word, the score of keeping it, then that of each look-alike."""
        lookalikes, filled, log_counts = self._candidates.of(words, queries.device)
        wanted = torch.cat([pieces[:, None], lookalikes.pieces.flatten(1)], 1)
        distinct, places = torch.unique(wanted, return_inverse=True)
        products = (queries @ self.narrow_pieces[distinct].T).gather(1, places)
        fits = products.float() + self.encoder.piece_bias[wanted]
        priors = dict(self.priors.named_parameters())
        swap = lookalikes.scores(fits[:, 1:].reshape(lookalikes.pieces.shape), priors)
        keep = fits[:, 0] + bonus + self.priors.written_count * log_counts
        return torch.cat([keep[:, None], swap.masked_fill(~filled, -1e4)], 1)
