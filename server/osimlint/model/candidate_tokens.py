"""Describes a word's look-alikes as the tagger scores them: by their pieces and their counts."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from osimlint.lexicon.error_types import ErrorType
from osimlint.lexicon.words import UNKNOWN, Lexicon
from osimlint.model.pieces import PieceTokenizer

SIZES = 3  # Words of one piece, of two, and of more are scored with weights of their own.
USUAL_COUNT = 1000  # Log counts are taken relative to this, so that their weights train well.
ERROR_TYPE_PRIOR = "slip"  # As released models store it.
_FILES = ("word-pieces.npy", "word-sizes.npy")


class CandidateTokens(NamedTuple):
    """A row for each look-alike. Training holds tensors here, and linting arrays."""

    pieces: Any
    """The first, the middle and the last."""
    sizes: Any
    error_types: Any
    log_counts: Any
    log_shares: Any
    """How much of its first piece's likelihood each can claim."""

    def scores[Array](self, fits: Array, priors: Mapping[str, Any]) -> Array:
        """Each look-alike's score, given how well each of its `pieces` fits the place."""
        scores: Array = (
            (fits * priors["piece_weights"][self.sizes]).sum(-1)
            + priors["size"][self.sizes]
            + priors["meant_count"][self.sizes] * self.log_counts
            + priors["share"] * self.log_shares
            + priors[ERROR_TYPE_PRIOR][self.error_types]
        )
        return scores


class CandidateTokenizer:
    def __init__(self, folder: Path, lexicon: Lexicon, tokenizer: PieceTokenizer) -> None:
        self._lexicon = lexicon
        self._tokenizer = tokenizer
        self._pieces, self._sizes = (np.load(folder / name) for name in _FILES)
        self._starts = np.bincount(self._pieces[:, 0], lexicon.form_counts, tokenizer.size)

    def lookalikes(self, word: str) -> CandidateTokens:
        ids, error_types = self._lexicon.lookalikes(word)
        numbers, counts = self._lexicon.lookalike_forms(word)
        pieces, sizes = self._pieces[numbers], self._sizes[numbers]
        if unlisted := np.flatnonzero(numbers == UNKNOWN).tolist():
            spellings = [self._lexicon.spell(word, at, ids[at]) for at in unlisted]
            pieces[unlisted], sizes[unlisted] = _outline(self._tokenizer, spellings)
        shares = counts / np.maximum(self._starts[pieces[:, 0]], counts)
        return CandidateTokens(
            pieces, sizes, error_types, np.log(counts / USUAL_COUNT), np.log(shares)
        )


def one_piece_candidates(pieces: NDArray[np.integer]) -> CandidateTokens:
    """For edits that the tagger judges by one piece. A space more or less sounds the same."""
    zeros = np.zeros(len(pieces), np.uint8)
    error_types, logs = zeros + ErrorType.SAME_SOUND, zeros.astype(np.float32)
    return CandidateTokens(np.repeat(pieces[:, None], 3, 1), zeros, error_types, logs, logs)


def write_candidate_tokens(folder: Path, lexicon: Lexicon, tokenizer: PieceTokenizer) -> None:
    for name, array in zip(_FILES, _outline(tokenizer, lexicon.forms), strict=True):
        np.save(folder / name, array)


def _outline(tokenizer: PieceTokenizer, words: Sequence[str]) -> tuple[NDArray[Any], NDArray[Any]]:
    tokens = list(map(tokenizer.of_word, words))
    return (
        np.array([[ids[0], ids[len(ids) // 2], ids[-1]] for ids in tokens], np.int32),
        np.array([min(len(ids), SIZES) - 1 for ids in tokens], np.uint8),
    )
