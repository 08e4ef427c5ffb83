"""Runs the encoder: one pass over a passage as it is written, and masked looks at single words."""

import json
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from osimlint.detect.speller import USUAL_COUNT, Spelled

Floats = NDArray[np.float32]
GRAPHS = ("tagger-lower.onnx", "tagger-upper.onnx")
_NEAR = 2  # The pieces on each side of a suspect that go up one more layer with it.


class Glance(NamedTuple):
    """The lower layers' work. The barrier keeps each row from seeing the others."""

    pieces: NDArray[np.intp]
    context: Floats
    barrier: Floats
    gate: Floats


class Tag(NamedTuple):
    """What the encoder makes of one word. `gate` and `doubt` are log odds that it is wrong."""

    gate: float
    doubt: float
    keep: float
    query: Floats


class Tagger:
    def __init__(self, folder: Path) -> None:
        def array(name: str) -> NDArray[Any]:
            return np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))

        options = onnxruntime.SessionOptions()
        # One passage a run, on one thread: its scores can then depend on nothing else.
        options.intra_op_num_threads = 1
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_mem_pattern = False
        self._lower, self._upper = (
            onnxruntime.InferenceSession(folder / name, options, providers=["CPUExecutionProvider"])
            for name in GRAPHS
        )
        self._levels, self._scales = array("piece-levels"), array("piece-scales")
        self._biases, self._positions = array("piece-biases"), array("positions").astype(np.float32)
        priors = json.loads((folder / "tagger.json").read_bytes())["priors"]
        self._priors = {name: np.array(value, np.float32) for name, value in priors.items()}

    def glance(self, rows: Sequence[Sequence[int]]) -> Glance:
        """Run rows of pieces, end to end, through the lower layers."""
        pieces = np.concatenate(rows)
        positions = np.concatenate([np.arange(len(row)) for row in rows])
        row_numbers = np.cumsum(positions == 0)
        embedded = self._levels[pieces].astype(np.float32)
        embedded *= self._scales[pieces, None]
        embedded += self._positions[np.minimum(positions, len(self._positions) - 1)]
        barrier = np.where(row_numbers == row_numbers[:, None], np.float32(0), np.float32(-1e4))
        context, gate = self._lower.run(None, {"embedded": embedded, "barrier": barrier})
        return Glance(pieces, context, barrier, gate[:, 0])

    def tag(self, glance: Glance, places: NDArray[np.intp]) -> list[Tag]:
        """Carry some places of a single row to the top."""
        # Attention rests on the start mark, so it has to go all the way up.
        picked = np.append(places, 0)
        is_near = np.abs(np.arange(len(glance.pieces)) - places[:, None]).min(0) <= _NEAR
        is_near[0] = True
        queries, top = self._run_upper(glance, np.flatnonzero(is_near), picked)
        keep = self._fits(glance.pieces[picked], queries) + top[:, 1]
        return [
            Tag(float(glance.gate[place]), float(top[at, 0]), float(keep[at]), queries[at])
            for at, place in enumerate(places)
        ]

    def margins(self, tag: Tag, count: float, lookalikes: Spelled) -> Floats:
        """The log odds of each look-alike against keeping a word that the corpus has `count` of."""
        swap = lookalikes.scores(self._fits(lookalikes.pieces, tag.query), self._priors)
        keep = tag.keep + self._priors["written_count"] * math.log(max(count, 1) / USUAL_COUNT)
        return np.asarray(swap - keep, dtype=np.float32)

    def likelihoods(
        self, before: list[int], after: list[int], words: Sequence[list[int]], mask: int
    ) -> list[float]:
        """The log probability of each word's pieces in the gap between `before` and `after`.

        The first piece is scored with the whole word masked, and the rest with the first shown.
        """
        gaps: dict[tuple[int, ...], int] = {}
        rows: list[list[int]] = []
        asked: list[tuple[int, int, int]] = []
        for number, word in enumerate(words):
            for at, piece in enumerate(word):
                gap = (word[0] if at else mask, *[mask] * (len(word) - 1))
                if gap not in gaps:
                    gaps[gap] = sum(map(len, rows)) + len(before)
                    rows.append([*before, *gap, *after])
                asked.append((number, gaps[gap] + at, piece))
        numbers, places, pieces = np.array(asked).T
        picked = np.array(sorted({*places, *(start - len(before) for start in gaps.values())}))
        glance = self.glance(rows)
        queries, top = self._run_upper(glance, np.arange(len(glance.pieces)), picked)
        at_places = np.searchsorted(picked, places)
        each = np.minimum(self._fits(pieces, queries[at_places]) - top[at_places, 2], 0)
        return [float(total) for total in np.bincount(numbers, each)]

    def _fits(self, pieces: NDArray[np.integer], queries: Floats) -> Floats:
        products = np.vecdot(self._levels[pieces].astype(np.float32), queries)
        return np.asarray(products * self._scales[pieces] + self._biases[pieces])

    def _run_upper(
        self, glance: Glance, near: NDArray[np.intp], picked: NDArray[np.intp]
    ) -> list[Floats]:
        inputs = {"context": glance.context, "barrier": glance.barrier}
        return list(self._upper.run(None, inputs | {"near": near, "picked": picked}))
