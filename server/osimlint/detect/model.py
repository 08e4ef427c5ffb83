"""The parts of a model folder that read text, loaded and ready."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from osimlint.detect.house import House
from osimlint.detect.pieces import PieceMaker
from osimlint.detect.space import RootSpace
from osimlint.detect.tagger import Tagger
from osimlint.lexicon.collocations import Collocations
from osimlint.lexicon.morphology import load_analyser
from osimlint.lexicon.words import Lexicon


class Model:
    def __init__(self, folder: Path, language: str) -> None:
        with ThreadPoolExecutor(1) as beside:  # ONNX Runtime loads without holding the GIL.
            tagger = beside.submit(Tagger, folder)
            self.lexicon = Lexicon(folder)
            self.collocations = Collocations(folder)
            self.analyser = load_analyser(folder, language)
            self.space = RootSpace.load(folder, self.analyser)
            self.house = House(folder)
            self.piece_maker = PieceMaker(folder / "tokenizer.json")
        self.tagger = tagger.result()
