"""The parts of a model that read text, loaded and ready."""

from pathlib import Path
from threading import Lock

from osimlint.languages.morphology import load_analyser, load_lexicon
from osimlint.lexicon.collocations import Collocations
from osimlint.lexicon.error_model import ErrorModel, ErrorTables
from osimlint.model import causal
from osimlint.model.candidate_tokens import CandidateTokenizer
from osimlint.model.graph import Graph
from osimlint.model.language_model import LanguageModel
from osimlint.model.masked import MaskedLanguageModel
from osimlint.model.piece_table import PieceTable
from osimlint.model.pieces import PieceTokenizer
from osimlint.model.space import RootSpace
from osimlint.model.tagger import Tagger
from osimlint.model.tokenizers import Tokenizers


class Model:
    """`lender` has the error model and the language model, which an older folder lacks."""

    def __init__(
        self, folder: Path, language: str, lender: Path, tokenizers: Tokenizers | None = None
    ) -> None:
        self._lender, self._lock = lender, Lock()
        self._tokenizers = tokenizers or Tokenizers(folder, lender)
        self._language_model: LanguageModel | None = None
        self.tagger = Tagger(folder, PieceTable(folder))
        self.lexicon = load_lexicon(folder, language)
        self.errors = ErrorModel(ErrorTables.load(lender), self.lexicon)
        self.lexicon.add_lookalikes(self.errors.tables.added)
        self.collocations = Collocations(folder)
        self.analyser = load_analyser(folder, language)
        self.space = RootSpace.load(folder, self.analyser, self.lexicon.ids)
        self.tokenizer = PieceTokenizer(self._tokenizers.tagger.result())
        self.candidate_tokenizer = CandidateTokenizer(folder, self.lexicon, self.tokenizer)

    @property
    def language_model(self) -> LanguageModel:
        """Loaded for the first candidate, which a short or cached text may never have."""
        with self._lock:
            self._language_model = self._language_model or self._load_language_model()
            return self._language_model

    @language_model.setter
    def language_model(self, value: LanguageModel) -> None:
        self._language_model = value

    def _load_language_model(self) -> LanguageModel:
        if tokenizer := self._tokenizers.language_model:
            return causal.CausalLanguageModel(
                Graph(self._lender / causal.GRAPH), tokenizer.result()
            )
        return MaskedLanguageModel(self.tagger, self.tokenizer)
