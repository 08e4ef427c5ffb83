"""Lays the look-alikes of many words out as tensors."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import torch
from torch import Tensor

from osimlint.lexicon.words import Lexicon
from osimlint.model.candidate_tokens import USUAL_COUNT, CandidateTokenizer, CandidateTokens

_REMEMBERED_WORDS = 150_000
_NOTHING = CandidateTokens(
    np.zeros((0, 3), np.int64), *np.zeros((2, 0), np.int64), *np.zeros((2, 0))
)


class Candidates:
    def __init__(self, lexicon: Lexicon, candidate_tokenizer: CandidateTokenizer) -> None:
        self._lexicon = lexicon
        self._lookalikes = lru_cache(_REMEMBERED_WORDS)(candidate_tokenizer.lookalikes)

    def of(
        self, words: Sequence[str], device: torch.device
    ) -> tuple[CandidateTokens, Tensor, Tensor]:
        """A padded row for each word, which cells are filled, and the words' own log counts."""
        lists = list(map(self._lookalikes, words))
        sizes = np.array([len(each.sizes) for each in lists], np.intp)
        filled = np.arange(sizes.max(initial=0)) < sizes[:, None]
        fields = []
        for parts in map(np.concatenate, zip(_NOTHING, *lists, strict=True)):
            padded = np.zeros(filled.shape + parts.shape[1:], parts.dtype)
            padded[filled] = parts
            fields.append(torch.from_numpy(padded).to(device))
        counts = torch.tensor([max(self._lexicon.count_of(word), 1) for word in words])
        log_counts = (counts / USUAL_COUNT).log()
        return CandidateTokens(*fields), torch.from_numpy(filled).to(device), log_counts.to(device)
