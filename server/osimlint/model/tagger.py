"""Runs the encoder that reads each passage once, as it is written."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from osimlint.model.candidate_tokens import USUAL_COUNT, CandidateTokens
from osimlint.model.graph import Graph
from osimlint.model.piece_table import Floats, Ids, PieceTable

_Inputs = dict[str, NDArray[Any]]
_ON, _OFF = np.ones(1, np.float32), np.zeros(1, np.float32)
GRAPHS = ("tagger-lower.onnx", "tagger-upper.onnx")
# As released models store them.
MASK_INPUT, BATCH_SIZE_KEY = "barrier", "slots"
CLITICS_KEY = "clitics"
_NEAR = 2  # The pieces on each side of a suspect that go up one more layer with it.


class LowerStates(NamedTuple):
    """The lower layers' work on one passage."""

    pieces: Ids
    context: Floats
    early_logits: Floats
    """For each piece, the log odds that it starts a wrong word."""


class Tags(NamedTuple):
    """What the whole encoder makes of some words."""

    error_logits: Floats
    keep: Floats
    queries: Floats

    def taken(self, rows: Ids | slice) -> Tags:
        return Tags(*(each[rows] for each in self))


class Tagger:
    def __init__(self, folder: Path, table: PieceTable) -> None:
        self._lower, self._upper = (Graph(folder / name) for name in GRAPHS)
        self._table = table
        settings = json.loads((folder / "tagger.json").read_bytes())
        self._priors = {
            name: np.array(each, np.float32) for name, each in settings["priors"].items()
        }
        self.batch_size: int = settings.get(BATCH_SIZE_KEY, 1)
        """How many passages one run takes. Each is scored exactly as it would be alone."""
        self.knows_clitics: bool = settings.get(CLITICS_KEY, False)

    def lower(self, passages: Sequence[Sequence[int]]) -> list[LowerStates]:
        """Run up to `batch_size` passages through the lower layers."""
        sizes = list(map(len, passages))
        positions = np.concatenate(list(map(np.arange, sizes)))
        whole = self._run_lower(np.concatenate(passages), positions, self._layout(sizes))
        cuts = np.cumsum(sizes[:-1], dtype=np.intp)
        return list(map(LowerStates, *(np.split(part, cuts) for part in whole), strict=False))

    def upper(self, states: Sequence[LowerStates], places: Sequence[Ids]) -> Tags:
        """Carry some places of each passage to the top."""
        sizes = [len(each.pieces) for each in states]
        # Attention rests on the start mark, so it has to go all the way up.
        picked = [np.append(each, np.intp(0)) for each in places]
        near = list(map(_near, sizes, places, strict=False))
        whole = LowerStates(*map(np.concatenate, zip(*states, strict=True)))
        starts = np.cumsum([0, *sizes[:-1]])
        at = np.concatenate(list(map(np.add, picked, starts, strict=False)))
        inputs = self._layout(sizes) | {
            "near": np.concatenate(list(map(np.add, near, starts, strict=False))),
            "near_sizes": self._padded(list(map(len, near))),
            "picked": at,
            "picked_sizes": self._padded(list(map(len, picked))),
        }
        queries, top = self._upper.run(inputs | {"context": whole.context})
        keep = self._table.fits(whole.pieces[at], queries) + top[:, 1]
        is_word = np.concatenate(picked) > 0
        return Tags(top[is_word, 0], keep[is_word], queries[is_word])

    def margins(self, tags: Tags, counts: Floats, lookalikes: CandidateTokens, rows: Ids) -> Floats:
        """The log odds of each look-alike against keeping the word that `rows` gives it.

        `counts` says how often the corpus has each tagged word.
        """
        # Most look-alikes are one piece, which then stands in all three columns.
        pairs, places = np.unique(rows[:, None] << 32 | lookalikes.pieces, return_inverse=True)
        fits = self._table.fits(pairs & 0xFFFFFFFF, tags.queries[pairs >> 32])[places]
        log_counts = np.log(np.maximum(counts, 1) / USUAL_COUNT)
        keep = tags.keep + self._priors["written_count"] * log_counts
        return np.asarray(lookalikes.scores(fits, self._priors) - keep[rows], np.float32)

    def fill(self, pieces: Ids, positions: Ids, mask: Floats, gaps: Ids, wanted: Ids) -> Floats:
        """The log probability of the `wanted` piece in each gap, with the adapters switched off."""
        layout: _Inputs = self._layout([len(pieces)]) | {MASK_INPUT: mask, "adapted": _OFF}
        everything, sizes = np.arange(len(pieces)), layout["sizes"]
        inputs: _Inputs = layout | {
            "context": self._run_lower(pieces, positions, layout).context,
            "near": everything,
            "near_sizes": sizes,
            "picked": everything,
            "picked_sizes": sizes,
        }
        queries = self._upper.run(inputs)[0][gaps]
        normalisers = self._table.normalisers(queries)
        return np.asarray(self._table.fits(wanted, queries) - normalisers)

    def _layout(self, sizes: list[int]) -> _Inputs:
        """The attention mask applies to the first passage of the batch."""
        mask = np.zeros((sizes[0], sizes[0]), np.float32)
        return {"sizes": self._padded(sizes), MASK_INPUT: mask, "adapted": _ON}

    def _padded(self, sizes: list[int]) -> Ids:
        return np.array(sizes + [0] * (self.batch_size - len(sizes)))

    def _run_lower(self, pieces: Ids, positions: Ids, layout: _Inputs) -> LowerStates:
        embedded = self._table.embed(pieces, positions)
        context, logits = self._lower.run(layout | {"embedded": embedded})
        return LowerStates(pieces, context, logits[:, 0])


def _near(size: int, places: Ids) -> Ids:
    is_near = np.abs(np.arange(size) - places[:, None]).min(0) <= _NEAR
    is_near[0] = True
    return np.flatnonzero(is_near)
