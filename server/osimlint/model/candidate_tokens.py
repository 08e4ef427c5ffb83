"""Describes a word's look-alikes as the tagger scores them: by their pieces and their counts."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from osimlint.lexicon.words import UNKNOWN, Lexicon
from osimlint.model.pieces import PieceMaker

SIZES = 3  # Words of one piece, of two, and of more are scored with weights of their own.
USUAL_COUNT = 1000  # Log counts are taken relative to this, so that their weights train well.
_FILES = ("word-pieces.npy", "word-sizes.npy")


class CandidateTokens(NamedTuple):
    """A row for each look-alike. Training holds tensors here, and linting arrays."""

    pieces: Any
    """The first, the middle and the last."""
    sizes: Any
    slips: Any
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
            + priors["slip"][self.slips]
        )
        return scores


class CandidateTokenizer:
    def __init__(self, folder: Path, lexicon: Lexicon, piece_maker: PieceMaker) -> None:
        self._lexicon = lexicon
        self._piece_maker = piece_maker
        self._pieces, self._sizes = (np.load(folder / name) for name in _FILES)
        self._starts = np.bincount(self._pieces[:, 0], lexicon.form_counts, piece_maker.size)

    def lookalikes(self, word: str) -> CandidateTokens:
        ids, slips = self._lexicon.lookalikes(word)
        numbers, counts = self._lexicon.lookalike_forms(word)
        pieces, sizes = self._pieces[numbers], self._sizes[numbers]
        if unlisted := np.flatnonzero(numbers == UNKNOWN).tolist():
            spellings = [self._lexicon.spell(word, at, ids[at]) for at in unlisted]
            pieces[unlisted], sizes[unlisted] = _outline(self._piece_maker, spellings)
        shares = counts / np.maximum(self._starts[pieces[:, 0]], counts)
        return CandidateTokens(pieces, sizes, slips, np.log(counts / USUAL_COUNT), np.log(shares))


def write_candidate_tokens(folder: Path, lexicon: Lexicon, piece_maker: PieceMaker) -> None:
    for name, array in zip(_FILES, _outline(piece_maker, lexicon.forms), strict=True):
        np.save(folder / name, array)


def _outline(piece_maker: PieceMaker, words: Sequence[str]) -> tuple[NDArray[Any], NDArray[Any]]:
    spelled = list(map(piece_maker.of_word, words))
    return (
        np.array([[ids[0], ids[len(ids) // 2], ids[-1]] for ids in spelled], np.int32),
        np.array([min(len(ids), SIZES) - 1 for ids in spelled], np.uint8),
    )
