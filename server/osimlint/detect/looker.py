"""A deeper encoder than the tagger, left as it was pretrained, that only fills masks."""

from pathlib import Path

import numpy as np

from osimlint.model.graph import Graph
from osimlint.model.piece_table import Floats, Ids, PieceTable

FILE = "looker.onnx"
_RIVAL_PIECES = 2048  # The whole vocabulary would take nearly as long as the encoder.


class Looker:
    def __init__(self, folder: Path, table: PieceTable) -> None:
        self._graph = Graph(folder / FILE)
        self._table = table

    def fill(self, pieces: Ids, positions: Ids, barrier: Floats, masks: Ids, wanted: Ids) -> Floats:
        """The log probability of the `wanted` piece at each of the places that are `masks`."""
        picked, own = np.unique(masks, return_inverse=True)
        embedded = self._table.embed(pieces, positions)
        [queries] = self._graph.run({"embedded": embedded, "barrier": barrier, "picked": picked})
        normalisers = self._table.normalisers(queries, wanted, _RIVAL_PIECES)
        return self._table.fits(wanted, queries[own]) - normalisers[own]
