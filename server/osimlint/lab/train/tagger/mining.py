"""Finds hard negatives: clean sentences with a word that a trained tagger takes for an error."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from osimlint.detect.early_exit import run_lower
from osimlint.detect.words import read_words
from osimlint.lab.train.calibration.cases import in_parallel
from osimlint.lab.train.excerpts import sentence_at
from osimlint.model.manifest import Manifest
from osimlint.model.model import Model
from osimlint.model.packs import lender_of
from osimlint.prose.passages import Passage

# Per 10,000 words, from the highest error logit down. The very first are often true errors.
_FROM_RANK, _TO_RANK = 2, 40


def hard_negatives(base: Manifest, texts: Sequence[str], threads: int) -> list[str]:
    model = Model(base.folder, base.language, lender_of(base).folder)
    passages = [Passage(text, 0, len(text)) for text in dict.fromkeys(texts)]
    found = in_parallel(partial(_logits, model), model, passages, threads, "hard negatives")
    words = [(logit, each.text, start) for each in passages for start, logit in found[each]]
    words.sort(reverse=True)
    first, last = (round(rank * len(words) / 10_000) for rank in (_FROM_RANK, _TO_RANK))
    ranked = [text[sentence_at(text, start)] for _, text, start in words[:last]]
    return sorted(set(ranked) - set(ranked[:first]))


def _logits(model: Model, run: list[Passage]) -> list[list[tuple[int, float]]]:
    words = read_words(model.lexicon, run)
    is_checked = words.readable & (words.ids >= 0) & (words.ids < model.lexicon.table_size)
    logits = np.where(is_checked, run_lower(model, words).logits, -np.inf)
    pairs = list(zip(words.starts.tolist(), logits.tolist(), strict=True))
    return [pairs[span] for span in words.spans()]
