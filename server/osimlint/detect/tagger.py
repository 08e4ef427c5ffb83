"""Runs the encoder: one pass over a passage as it is written, and masked looks at single words."""

import json
import math
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from osimlint.detect.speller import USUAL_COUNT, Spelled

Floats = NDArray[np.float32]
Ids = NDArray[np.intp]
GRAPHS = ("tagger-lower.onnx", "tagger-upper.onnx")
_NEAR = 2  # The pieces on each side of a suspect that go up one more layer with it.


class Glance(NamedTuple):
    """The lower layers' work. The barrier keeps a piece from attending to another."""

    pieces: NDArray[np.intp]
    context: Floats
    barrier: Floats
    gate: Floats
    switches: dict[str, Floats]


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
        settings = json.loads((folder / "tagger.json").read_bytes())
        self._priors = {
            name: np.array(each, np.float32) for name, each in settings["priors"].items()
        }
        self._has_adapters = bool(settings["shape"].get("adapter_units"))

    def glance(self, pieces: Sequence[int]) -> Glance:
        """Run a passage through the lower layers."""
        barrier = np.zeros((len(pieces), len(pieces)), np.float32)
        return self._run_lower(np.array(pieces), np.arange(len(pieces)), barrier, adapted=True)

    def tag(self, glance: Glance, places: NDArray[np.intp]) -> list[Tag]:
        """Carry some places to the top."""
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

    def fill(
        self, pieces: Ids, positions: Ids, visible: NDArray[np.bool_], masks: Ids, wanted: Ids
    ) -> Floats:
        """The log probability of the `wanted` piece at each of the places that are `masks`."""
        barrier = np.where(visible, np.float32(0), np.float32(-1e4))
        glance = self._run_lower(pieces, positions, barrier, adapted=False)
        everything = np.arange(len(pieces))
        if self._has_adapters:
            # The encoder is as it was pretrained, so it has learned no short cuts.
            queries = self._run_upper(glance, everything, everything)[0][masks]
            scores = queries @ self._embeddings.T + self._biases
            peaks = scores.max(1)
            normalisers = peaks + np.log(np.exp(scores - peaks[:, None]).sum(1))
        else:
            picked = np.union1d(masks, np.flatnonzero(positions == 0))
            at = np.searchsorted(picked, masks)
            queries, top = self._run_upper(glance, everything, picked)
            queries, normalisers = queries[at], top[at, 2]
        return np.asarray(np.minimum(self._fits(wanted, queries) - normalisers, 0))

    @cached_property
    def _embeddings(self) -> Floats:
        return np.asarray(self._levels * self._scales[:, None])

    def _run_lower(self, pieces: Ids, positions: Ids, barrier: Floats, *, adapted: bool) -> Glance:
        embedded = self._levels[pieces].astype(np.float32)
        embedded *= self._scales[pieces, None]
        embedded += self._positions[np.minimum(positions, len(self._positions) - 1)]
        switches = {"adapted": np.array([adapted], np.float32)} if self._has_adapters else {}
        context, gate = self._lower.run(None, {"embedded": embedded, "barrier": barrier} | switches)
        return Glance(pieces, context, barrier, gate[:, 0], switches)

    def _fits(self, pieces: NDArray[np.integer], queries: Floats) -> Floats:
        products = np.vecdot(self._levels[pieces].astype(np.float32), queries)
        return np.asarray(products * self._scales[pieces] + self._biases[pieces])

    def _run_upper(
        self, glance: Glance, near: NDArray[np.intp], picked: NDArray[np.intp]
    ) -> list[Floats]:
        inputs = {"context": glance.context, "barrier": glance.barrier} | glance.switches
        return list(self._upper.run(None, inputs | {"near": near, "picked": picked}))
