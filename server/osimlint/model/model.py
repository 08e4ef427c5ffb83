"""The parts of a model that read text, loaded and ready."""

from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path

from osimlint.languages.morphology import load_analyser, load_lexicon
from osimlint.lexicon.collocations import Collocations
from osimlint.lexicon.error_model import ErrorModel, ErrorTables
from osimlint.model import causal
from osimlint.model.candidate_tokens import CandidateTokenizer
from osimlint.model.language_model import LanguageModel
from osimlint.model.masked import MaskedLanguageModel
from osimlint.model.piece_table import PieceTable
from osimlint.model.pieces import PieceTokenizer
from osimlint.model.space import RootSpace
from osimlint.model.tagger import Tagger


class Model:
    """`lender` has the error model and the language model, which an older folder lacks."""

    def __init__(self, folder: Path, language: str, lender: Path) -> None:
        # ONNX Runtime loads without holding the GIL.
        beside = ThreadPoolExecutor(2)
        tagger = beside.submit(Tagger, folder, PieceTable(folder))
        self._causal = (
            beside.submit(causal.load, lender) if (lender / causal.GRAPH).exists() else None
        )
        beside.shutdown(wait=False)
        self.lexicon = load_lexicon(folder, language)
        self.errors = ErrorModel(ErrorTables.load(lender), self.lexicon)
        self.lexicon.add_lookalikes(self.errors.tables.added)
        self.collocations = Collocations(folder)
        self.analyser = load_analyser(folder, language)
        self.space = RootSpace.load(folder, self.analyser, self.lexicon.ids)
        self.tokenizer = PieceTokenizer(folder / "tokenizer.json")
        self.candidate_tokenizer = CandidateTokenizer(folder, self.lexicon, self.tokenizer)
        self.tagger = tagger.result()

    @cached_property
    def language_model(self) -> LanguageModel:
        """Text that is cached, or has no candidate, does not wait for it to load."""
        if self._causal:
            return self._causal.result()
        return MaskedLanguageModel(self.tagger, self.tokenizer)
