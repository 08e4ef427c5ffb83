"""The parts of a model folder that read text, loaded and ready."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from osimlint.detect import looker
from osimlint.detect.effort import Effort
from osimlint.detect.house import House
from osimlint.lexicon.collocations import Collocations
from osimlint.lexicon.morphology import load_analyser, load_lexicon
from osimlint.model.piece_table import PieceTable
from osimlint.model.pieces import PieceMaker
from osimlint.model.space import RootSpace
from osimlint.model.speller import Speller
from osimlint.model.tagger import Tagger


class Model:
    def __init__(self, folder: Path, language: str) -> None:
        table, has_looker = PieceTable(folder), any(folder.glob("looker.*"))
        with ThreadPoolExecutor(2) as beside:  # ONNX Runtime loads without holding the GIL.
            deeper = beside.submit(looker.Looker, folder, table) if has_looker else None
            tagger = beside.submit(Tagger, folder, table)
            self.lexicon = load_lexicon(folder, language)
            self.collocations = Collocations(folder)
            self.analyser = load_analyser(folder, language)
            self.space = RootSpace.load(folder, self.analyser, self.lexicon.ids)
            self.effort = Effort.load(folder)
            self.house = House(folder)
            self.piece_maker = PieceMaker(folder / "tokenizer.json")
            self.speller = Speller(folder, self.lexicon, self.piece_maker)
        self.tagger = tagger.result()
        self.looker = deeper.result() if deeper else self.tagger

    def spell(self, word: str, record: np.void) -> str:
        """The look-alike that a record of evidence is about, in the word's own case."""
        lexicon = self.lexicon
        spelling = lexicon.spell(lexicon.fold(word), record["option"], record["candidate"])
        return lexicon.match_case(spelling, word)
