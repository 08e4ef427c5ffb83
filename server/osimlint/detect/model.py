"""The parts of a model folder that read text, loaded and ready."""

from pathlib import Path

from osimlint.detect.pieces import PieceMaker
from osimlint.detect.space import RootSpace
from osimlint.detect.tagger import Tagger
from osimlint.lexicon.morphology import load_analyser
from osimlint.lexicon.words import Lexicon


class Model:
    def __init__(self, folder: Path, language: str) -> None:
        self.lexicon = Lexicon(folder)
        self.analyser = load_analyser(folder, language)
        self.space = RootSpace.load(folder, self.analyser)
        self.piece_maker = PieceMaker(folder / "tokenizer.json")
        self.tagger = Tagger(folder)
