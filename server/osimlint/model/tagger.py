"""Runs the encoder that reads each passage once, as it is written."""

import json
import math
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from osimlint.model.graph import Graph
from osimlint.model.piece_table import Floats, Ids, PieceTable
from osimlint.model.speller import USUAL_COUNT, Spelled

_Inputs = dict[str, NDArray[Any]]
_ON, _OFF = np.ones(1, np.float32), np.zeros(1, np.float32)
GRAPHS = ("tagger-lower.onnx", "tagger-upper.onnx")
_NEAR = 2  # The pieces on each side of a suspect that go up one more layer with it.


class Glance(NamedTuple):
    """The lower layers' work on one passage."""

    pieces: Ids
    context: Floats
    gate: Floats


class Tag(NamedTuple):
    """What the encoder makes of one word. `gate` and `doubt` are log odds that it is wrong."""

    gate: float
    doubt: float
    keep: float
    query: Floats


class Tagger:
    def __init__(self, folder: Path, table: PieceTable) -> None:
        self._lower, self._upper = (Graph(folder / name) for name in GRAPHS)
        self._table = table
        settings = json.loads((folder / "tagger.json").read_bytes())
        self._priors = {
            name: np.array(each, np.float32) for name, each in settings["priors"].items()
        }
        self.slots: int = settings.get("slots", 1)
        """How many passages one run takes. Each is scored exactly as it would be alone."""
        self._has_adapters = bool(settings["shape"].get("adapter_units"))

    def glance(self, passages: Sequence[Sequence[int]]) -> list[Glance]:
        """Run up to `slots` passages through the lower layers."""
        sizes = list(map(len, passages))
        positions = np.concatenate(list(map(np.arange, sizes)))
        whole = self._run_lower(np.concatenate(passages), positions, self._layout(sizes))
        cuts = np.cumsum(sizes[:-1], dtype=np.intp)
        return list(map(Glance, *(np.split(part, cuts) for part in whole)))

    def tag(self, glances: Sequence[Glance], places: Sequence[Ids]) -> list[list[Tag]]:
        """Carry some places of each passage to the top."""
        sizes = [len(glance.pieces) for glance in glances]
        # Attention rests on the start mark, so it has to go all the way up.
        picked = [np.append(each, 0) for each in places]
        near = list(map(_near, sizes, places))
        whole = Glance(*map(np.concatenate, zip(*glances, strict=True)))
        starts = np.cumsum([0, *sizes[:-1]])
        at = np.concatenate(list(map(np.add, picked, starts)))
        inputs = self._layout(sizes) | {
            "near": np.concatenate(list(map(np.add, near, starts))),
            "near_sizes": self._padded(list(map(len, near))),
            "picked": at,
            "picked_sizes": self._padded(list(map(len, picked))),
        }
        queries, top = self._upper.run(inputs | {"context": whole.context})
        keep = self._table.fits(whole.pieces[at], queries) + top[:, 1]
        tags = map(Tag, whole.gate[at].tolist(), top[:, 0].tolist(), keep.tolist(), queries)
        return [list(islice(tags, len(each)))[:-1] for each in picked]

    def margins(self, tag: Tag, count: float, lookalikes: Spelled) -> Floats:
        """The log odds of each look-alike against keeping a word that the corpus has `count` of."""
        swap = lookalikes.scores(self._table.fits(lookalikes.pieces, tag.query), self._priors)
        keep = tag.keep + self._priors["written_count"] * math.log(max(count, 1) / USUAL_COUNT)
        return np.asarray(swap - keep, dtype=np.float32)

    def fill(self, pieces: Ids, positions: Ids, barrier: Floats, masks: Ids, wanted: Ids) -> Floats:
        """Stand in for a looker, in a model that has none."""
        layout: _Inputs = self._layout([len(pieces)]) | {"barrier": barrier, "adapted": _OFF}
        everything = picked = np.arange(len(pieces))
        # An encoder that is as it was pretrained has learned neither this short cut nor to predict
        # the normaliser.
        if not self._has_adapters:
            picked = np.union1d(masks, np.flatnonzero(positions == 0))
        inputs: _Inputs = layout | {
            "context": self._run_lower(pieces, positions, layout).context,
            "near": everything,
            "near_sizes": layout["sizes"],
            "picked": picked,
            "picked_sizes": self._padded([len(picked)]),
        }
        queries, top = (each[np.searchsorted(picked, masks)] for each in self._upper.run(inputs))
        normalisers = self._table.normalisers(queries, wanted) if self._has_adapters else top[:, 2]
        return np.asarray(np.minimum(self._table.fits(wanted, queries) - normalisers, 0))

    def _layout(self, sizes: list[int]) -> _Inputs:
        """The barrier, which keeps a piece from attending to another, is for the first slot."""
        barrier = np.zeros((sizes[0], sizes[0]), np.float32)
        return {"sizes": self._padded(sizes), "barrier": barrier, "adapted": _ON}

    def _padded(self, sizes: list[int]) -> Ids:
        return np.array(sizes + [0] * (self.slots - len(sizes)))

    def _run_lower(self, pieces: Ids, positions: Ids, layout: _Inputs) -> Glance:
        embedded = self._table.embed(pieces, positions)
        context, gate = self._lower.run(layout | {"embedded": embedded})
        return Glance(pieces, context, gate[:, 0])


def _near(size: int, places: Ids) -> Ids:
    is_near = np.abs(np.arange(size) - places[:, None]).min(0) <= _NEAR
    is_near[0] = True
    return np.flatnonzero(is_near)
