"""Looks words up in any kind of space that a researcher may bring."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from osimlint.errors import OsimlintError
from osimlint.lab import unit_space
from osimlint.lab.fasttext_file import is_fasttext, read_fasttext
from osimlint.lab.word2vec import read_word2vec
from osimlint.languages.morphology import load_analyser
from osimlint.languages.profile import profile_of
from osimlint.model import manifest, packs
from osimlint.model.space import RootSpace

Vectors = NDArray[np.float32]
LookUp = Callable[[Sequence[str]], Vectors]


def check_language(path: Path, language: str) -> None:
    """Refuse a space that was trained for another language. A file of vectors does not say."""
    if (path / unit_space.FILE).is_file():
        own = unit_space.UnitSpace.load(path).recipe.language
    elif (path / manifest.FILE).is_file():
        own = packs.find_model(path).language
    else:
        return
    if own != language:
        raise OsimlintError(
            f"the space in {path} is for {profile_of(own).name}, but the language is "
            f"{profile_of(language).name}; give --language {own}, or another space"
        )


def word_vectors(path: Path, words: Sequence[str], fold: Callable[[str], str]) -> Vectors:
    """Return a row for each word, which is zero if the space does not know it."""
    if (path / unit_space.FILE).is_file():
        return unit_space.UnitSpace.load(path).vectors(words)
    if (path / manifest.FILE).is_file():
        analyser = load_analyser(path, packs.find_model(path).language)
        return RootSpace.load(path, analyser).vectors(words)
    if path.is_dir():
        raise OsimlintError(f"{path} is neither a model folder nor from `osimlint train space`")
    if is_fasttext(path):
        return read_fasttext(path, words)
    return read_word2vec(path, words, fold)
