"""A model with its scorers, loaded and checked."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from osimlint.detect.document import Support
from osimlint.detect.evidence import EVIDENCE, ScoredPassage, scored_passages
from osimlint.detect.pipeline import score_passages
from osimlint.detect.scorers import Scorers
from osimlint.detect.words import read_words
from osimlint.errors import OsimlintError
from osimlint.model.manifest import damaged, verify
from osimlint.model.migration import adaptation_of
from osimlint.model.model import Model
from osimlint.model.packs import find_model, lender_of
from osimlint.model.tokenizers import Tokenizers
from osimlint.prose.passages import Passage

_BATCH_CHARACTERS = 2000  # Longer batches are hardly quicker for each word, and take more memory.


class Detector:
    def __init__(self, path: Path, tokenizers: Tokenizers | None = None) -> None:
        """`path` is a model folder or an adaptation. A damaged model is refused."""
        manifest = find_model(path)
        lender = lender_of(manifest)
        self.fingerprint = manifest.fingerprint
        with ThreadPoolExecutor(1) as beside:
            verified = beside.submit(verify, lender)
            try:
                self.model = Model(manifest.folder, manifest.language, lender.folder, tokenizers)
                self.scorers = Scorers.load(lender.folder)
                self.support = Support(adaptation_of(manifest), self.model.lexicon)
            except OsimlintError:
                raise
            except Exception as error:  # ONNX Runtime and the tokenizer raise nothing narrower.
                raise damaged(manifest.folder, error) from error
            finally:
                verified.result()

    def is_full_batch(self, passages: Sequence[Passage]) -> bool:
        characters = sum(len(each.text) for each in passages)
        return len(passages) == self.model.tagger.batch_size or characters >= _BATCH_CHARACTERS

    def score(self, batch: Sequence[Passage]) -> list[ScoredPassage]:
        """Any thread may call this. No passage's result depends on the rest of the batch."""
        return score_passages(self.model, self.scorers, batch)

    def restore(self, passages: Sequence[Passage], stored: Sequence[bytes]) -> list[ScoredPassage]:
        """From the bytes of each one's `evidence`, which is all that is slow to work out."""
        evidence = [np.frombuffer(each, EVIDENCE) for each in stored]
        return scored_passages(read_words(self.model.lexicon, passages), evidence)
