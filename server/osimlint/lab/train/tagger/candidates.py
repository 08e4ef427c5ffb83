"""Lays the look-alikes of many words out as tensors."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from osimlint.lexicon.words import Lexicon
from osimlint.model.candidate_tokens import (
    USUAL_COUNT,
    CandidateTokenizer,
    CandidateTokens,
    one_piece_candidates,
)

_REMEMBERED_WORDS = 150_000
_NOTHING = CandidateTokens(
    np.zeros((0, 3), np.int64), *np.zeros((2, 0), np.int64), *np.zeros((2, 0))
)


class Tagged(NamedTuple):
    """A place that the tagger judges: a word's first piece, a clitic's piece, or both."""

    word: str
    is_first: bool = True
    respaced: int | None = None
    """The piece that would stand there with a space more or less. It is the last candidate."""


class Candidates:
    def __init__(self, lexicon: Lexicon, candidate_tokenizer: CandidateTokenizer) -> None:
        self._lexicon = lexicon
        self._lookalikes = lru_cache(_REMEMBERED_WORDS)(candidate_tokenizer.lookalikes)

    def of(
        self, tagged: Sequence[Tagged], device: torch.device
    ) -> tuple[CandidateTokens, Tensor, Tensor]:
        """A padded row for each place, which cells are filled, and the words' own log counts."""
        lists = list(map(self._at, tagged))
        sizes = np.array([len(each.sizes) for each in lists], np.intp)
        filled = np.arange(sizes.max(initial=0)) < sizes[:, None]
        fields = []
        for parts in map(np.concatenate, zip(_NOTHING, *lists, strict=True)):
            padded = np.zeros(filled.shape + parts.shape[1:], parts.dtype)
            padded[filled] = parts
            fields.append(torch.from_numpy(padded).to(device))
        counts = torch.tensor([max(self._lexicon.count_of(each.word), 1) for each in tagged])
        log_counts = (counts / USUAL_COUNT).log()
        return CandidateTokens(*fields), torch.from_numpy(filled).to(device), log_counts.to(device)

    def _at(self, tagged: Tagged) -> CandidateTokens:
        lookalikes = self._lookalikes(tagged.word) if tagged.is_first else _NOTHING
        if tagged.respaced is None:
            return lookalikes
        respaced = one_piece_candidates(np.array([tagged.respaced]))
        return CandidateTokens(*map(np.concatenate, zip(lookalikes, respaced, strict=True)))
