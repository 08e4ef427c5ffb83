"""The tagger as it is trained: the encoder, the heads on it, and their losses."""

import math

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from osimlint.detect.pieces import PieceMaker
from osimlint.detect.tagger import USUAL_COUNT
from osimlint.lab.train.encoder import Encoder
from osimlint.lab.train.error_model import MEANT_COUNT_POWER, WRITTEN_COUNT_POWER
from osimlint.lab.train.examples import NO_WORD, Batch, lookalike_matrix
from osimlint.lexicon.slips import SLIP_ODDS
from osimlint.lexicon.words import Lexicon

_HEAD_WIDTH = 256
_SIZES = 3  # Words of one piece, of two, and of more are scored with weights of their own.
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

    def __init__(self) -> None:
        super().__init__()
        self.slip = nn.Parameter(torch.from_numpy(np.log(SLIP_ODDS)))
        self.piece_weights = nn.Parameter(torch.tensor([[1, 0, 0], [0.8, 0, 0.2], [0.7, 0.1, 0.2]]))
        self.size = nn.Parameter(torch.zeros(_SIZES))
        self.meant_count = nn.Parameter(torch.full((_SIZES,), MEANT_COUNT_POWER / 2))
        self.share = nn.Parameter(torch.tensor(0.5))
        self.written_count = nn.Parameter(torch.tensor(-WRITTEN_COUNT_POWER))


class Network(nn.Module):
    word_pieces: Tensor
    word_sizes: Tensor
    log_counts: Tensor
    log_shares: Tensor
    lookalikes: Tensor
    slips: Tensor
    narrow_pieces: Tensor

    def __init__(self, encoder: Encoder, lexicon: Lexicon, piece_maker: PieceMaker) -> None:
        super().__init__()
        self.encoder = encoder
        self.heads = Heads(encoder.shape.width)
        self.priors = Priors()
        spelled = [piece_maker.of_word(word) for word in lexicon.words[: lexicon.table_size]]
        word_pieces = torch.tensor([[ids[0], ids[len(ids) // 2], ids[-1]] for ids in spelled])
        counts = torch.tensor(lexicon.counts[: lexicon.table_size].astype(np.float32))
        starts = torch.zeros(encoder.shape.pieces).index_add(0, word_pieces[:, 0], counts)
        lookalikes, slips = lookalike_matrix(lexicon)
        for name, tensor in {
            "word_pieces": word_pieces,
            "word_sizes": torch.tensor([min(len(ids), _SIZES) - 1 for ids in spelled]),
            "log_counts": counts.log() - math.log(USUAL_COUNT),
            # How much of its first piece's likelihood a word can claim.
            "log_shares": (counts / starts[word_pieces[:, 0]]).log(),
            "lookalikes": lookalikes,
            "slips": slips,
            "narrow_pieces": encoder.pieces.bfloat16(),
        }.items():
            self.register_buffer(name, tensor, persistent=False)

    def word_priors(self) -> Tensor:
        sizes, priors = self.word_sizes, self.priors
        return (
            priors.size[sizes]
            + priors.meant_count[sizes] * self.log_counts
            + priors.share * self.log_shares
        )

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
        scores = self._scores(queries[at_word], bonus[at_word], pieces[at_word], words[at_word])
        answers = torch.cat(
            [
                meant[at_word, None] == NO_WORD,
                self.lookalikes[words[at_word]] == meant[at_word, None],
            ],
            1,
        )
        fills = (queries[at_mask] @ self.narrow_pieces.T).float() + self.encoder.piece_bias
        binary = functional.binary_cross_entropy_with_logits
        totals = {
            "tag": functional.cross_entropy(scores, answers.int().argmax(1), reduction="sum"),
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

    def _scores(self, queries: Tensor, bonus: Tensor, pieces: Tensor, words: Tensor) -> Tensor:
        """For each word, the score of keeping it, then that of each look-alike."""
        lookalikes = self.lookalikes[words].long()
        wanted = torch.cat([pieces[:, None], self.word_pieces[lookalikes].flatten(1)], 1)
        distinct, places = torch.unique(wanted, return_inverse=True)
        products = (queries @ self.narrow_pieces[distinct].T).gather(1, places)
        fits = products.float() + self.encoder.piece_bias[wanted]
        weights = self.priors.piece_weights[self.word_sizes[lookalikes]]
        swap = (fits[:, 1:].reshape(weights.shape) * weights).sum(-1)
        swap = swap + self.word_priors()[lookalikes] + self.priors.slip[self.slips[words]]
        keep = fits[:, 0] + bonus + self.priors.written_count * self.log_counts[words]
        return torch.cat([keep[:, None], swap.masked_fill(lookalikes == NO_WORD, -1e4)], 1)
