"""Trains the spaces of Ercan and Yıldız (2025): fastText over one segmentation, unrefined."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from tqdm import tqdm

from osimlint.lab.fasttext_file import mean_of_rows
from osimlint.lab.train.space.corpus import number_corpus
from osimlint.lab.train.space.embedding import UnitAlphabet, run_fasttext, write_text
from osimlint.lab.unit_space import Recipe, UnitSpace
from osimlint.languages.morphology import morphology_of

_NGRAM_SETTINGS = {"minn": 3, "maxn": 6, "bucket": 2_000_000}


def train_unit_space(recipe: Recipe, shards: list[Path], scratch: Path, threads: int) -> UnitSpace:
    """Train a space. The corpus is copied, as numbers and as text, to a folder within `scratch`."""
    segment, fold = recipe.segmenter(), morphology_of(recipe.language).fold
    with TemporaryDirectory(dir=scratch) as work:
        corpus = number_corpus(shards, Path(work))
        folded = list(map(fold, corpus.spellings))
        uses = corpus.uses(folded)
        words = [
            word
            for word, count in uses.most_common()
            if count >= recipe.min_count and word.split() == [word]
        ]
        units = [segment(word) for word in tqdm(words, desc="space: segmenting", mininterval=1)]
        if recipe.scheme == "ngrams":
            # Too many to spell as characters, and fastText cuts these itself.
            tokens, settings = [word.encode() for word in words], _NGRAM_SETTINGS
            characters = {}
        else:
            alphabet = UnitAlphabet(units)
            tokens, settings, characters = alphabet.tokens, alphabet.settings, alphabet.characters
        ids = {word: number for number, word in enumerate(words)}
        word_of_spelling = np.array([ids.get(word, -1) for word in folded], np.int32)
        write_text(text := Path(work, "text"), corpus, word_of_spelling, tokens, recipe.seed)
        model = run_fasttext(text, {**settings, **_training_settings(recipe)}, threads)

    unit_uses = _unit_uses(units, [uses[word] for word in words])
    unit_rows = [model.get_subword_id(characters.get(unit, unit)) for unit in unit_uses]
    vectors = [mean_of_rows(model, token) for token in tokens]
    vectors += [model.get_input_vector(row) for row in unit_rows]
    return UnitSpace(recipe, words, unit_uses, np.array(vectors))


def _training_settings(recipe: Recipe) -> dict[str, object]:
    return {
        "model": recipe.objective,
        "dim": recipe.dimensions,
        "ws": recipe.window,
        "lr": recipe.learning_rate,
        "epoch": recipe.epochs,
    }


def _unit_uses(units_of_words: Sequence[Sequence[str]], uses: Sequence[int]) -> Counter[str]:
    total: Counter[str] = Counter()
    for units, count in zip(units_of_words, uses, strict=True):
        for unit in units:
            total[unit] += count
    return total
