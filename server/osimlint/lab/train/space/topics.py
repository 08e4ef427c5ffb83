"""Learns from the corpus which headwords stand near each other."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from osimlint.lab.train.space.corpus import NumberedCorpus, file_digest, save_finished
from osimlint.lab.train.space.embedding import UnitAlphabet, run_fasttext, write_text
from osimlint.lab.train.space.headwords import Headwords

_SETTINGS = {
    "model": "cbow",
    "dim": 100,
    "ws": 8,  # A wide window learns topics; a narrow one learns which words can stand in.
    "t": 1e-5,  # Hard subsampling spends the time on rare words, and widens the window further.
    "lr": 0.1,
    "neg": 5,
    "epoch": 3,
}


class WordVectors(NamedTuple):
    as_context: NDArray[np.float32]
    """fastText's input vectors: the mean of a word's units."""
    as_target: NDArray[np.float32]
    """Its output vectors, which are zero for a word that the corpus lacks."""


def train_topics(
    corpus: NumberedCorpus, headwords: Headwords, work: Path, *, seed: int, threads: int
) -> WordVectors:
    alphabet = UnitAlphabet(list(map(_units, headwords.names, headwords.roots, strict=False)))
    text, settings = work / "cbow.txt", _SETTINGS | alphabet.settings
    write_text(text, corpus, headwords.row_of_spelling, alphabet.tokens, seed)
    recipe = work / "cbow-recipe.txt"
    recipe.write_bytes(b"\n".join([f"{file_digest(text)} {settings}".encode(), *alphabet.tokens]))
    saved = work / f"cbow-{file_digest(recipe)}.npz"
    if not saved.exists():
        model = run_fasttext(text, settings, threads)
        ids = np.array([model.get_word_id(token) for token in alphabet.tokens])
        save_finished(
            saved,
            as_context=np.array([model.get_word_vector(token) for token in alphabet.tokens]),
            as_target=model.get_output_matrix()[ids] * (ids >= 0)[:, None],
        )
    text.unlink()
    with np.load(saved) as arrays:
        return WordVectors(**arrays)


def _units(headword: str, roots: tuple[str, ...]) -> list[str]:
    """A derived word has a unit of its own too, which learns how it has drifted from its roots."""
    return [f"_{root}" for root in roots] + ([] if roots == (headword,) else [f"={headword}"])
