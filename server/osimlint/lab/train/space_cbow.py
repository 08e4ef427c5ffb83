"""Trains stock fastText on any segmentation, by spelling each unit as one character."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count, pairwise
from pathlib import Path
from typing import NamedTuple

import fasttext
import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from osimlint.errors import OsimlintError
from osimlint.lab.train.space_corpus import NumberedCorpus, file_digest, save_finished

_SETTINGS = {
    "model": "cbow",
    "dim": 100,
    "ws": 8,  # A wide window learns topics; a narrow one learns which words can stand in.
    "t": 1e-5,  # Hard subsampling spends the time on rare words, and widens the window further.
    "lr": 0.1,
    "neg": 5,
    "minCount": 1,
    "minn": 1,
    "maxn": 1,
}
_BUCKETS_PER_UNIT = 3
_LINE_LENGTH = 500  # fastText cuts lines at 1,024 tokens.
_FIRST_CHARACTER = 0x10000  # Nothing from here on is white space or a surrogate.


class WordVectors(NamedTuple):
    as_context: NDArray[np.float32]
    """fastText's input vectors: the mean of a word's units."""
    as_target: NDArray[np.float32]
    """Its output vectors, which are zero for a word that the corpus lacks."""


def train_cbow(
    corpus: NumberedCorpus,
    word_of_spelling: NDArray[np.int32],
    units: Sequence[Sequence[str]],
    work: Path,
    *,
    seed: int,
    threads: int,
    epochs: int,
) -> WordVectors:
    """Return vectors for the words, each given as its units. Spellings of word -1 are skipped."""
    if not (word_of_spelling >= 0).any():
        raise OsimlintError("the corpus holds no training text with known words; add more text")
    inventory = dict.fromkeys(unit for word in units for unit in word)
    buckets = _BUCKETS_PER_UNIT * len(inventory)
    characters = dict(zip(inventory, distinct_characters(buckets), strict=False))
    spelled = ["".join(characters[unit] for unit in word) for word in units]

    text = work / "cbow.txt"
    _write_text(text, corpus, word_of_spelling, spelled, seed)
    settings = _SETTINGS | {"epoch": epochs, "bucket": buckets}
    recipe = work / "cbow-recipe.txt"
    recipe.write_text("\n".join([file_digest(text), repr(settings), *spelled]), encoding="utf-8")
    saved = work / f"cbow-{file_digest(recipe)}.npz"
    if not saved.exists():
        with _ticking(f"space: fastText, {epochs} epochs of {len(corpus.tokens):,} words"):
            model = fasttext.train_unsupervised(str(text), thread=threads, verbose=0, **settings)
        ids = np.array([model.get_word_id(word) for word in spelled])
        save_finished(
            saved,
            as_context=np.array([model.get_word_vector(word) for word in spelled]),
            as_target=model.get_output_matrix()[ids] * (ids >= 0)[:, None],
        )
    text.unlink()
    with np.load(saved) as arrays:
        return WordVectors(**arrays)


def distinct_characters(buckets: int) -> Iterator[str]:
    """Yield characters that fastText hashes to different buckets, so that none shares a vector."""
    taken = set()
    for character in map(chr, count(_FIRST_CHARACTER)):
        if (bucket := _fasttext_hash(character) % buckets) not in taken:
            taken.add(bucket)
            yield character


def _fasttext_hash(text: str) -> int:
    """FNV-1a, but over signed bytes, as fastText has it."""
    value = 2166136261
    for byte in memoryview(text.encode()).cast("b"):
        value = (value ^ byte) * 16777619 & 0xFFFFFFFF
    return value


@contextmanager
def _ticking(description: str) -> Iterator[None]:
    """Show the time that has passed. On one thread, fastText reports no progress of its own."""
    finished = threading.Event()
    with tqdm(desc=description, bar_format="{desc}: {elapsed}") as bar:

        def tick() -> None:
            while not finished.wait(timeout=5):
                bar.refresh()

        threading.Thread(target=tick, daemon=True).start()
        try:
            yield
        finally:
            finished.set()


def _write_text(
    path: Path,
    corpus: NumberedCorpus,
    word_of_spelling: NDArray[np.int32],
    spelled: list[str],
    seed: int,
) -> None:
    """Write the corpus in shuffled pieces: read in order, the last genre would count most."""
    pieces = [
        (start, min(start + _LINE_LENGTH, end))
        for first, end in pairwise([0, *corpus.document_ends.tolist()])
        for start in range(first, end, _LINE_LENGTH)
    ]
    order = np.random.default_rng(seed).permutation(len(pieces))
    encoded = np.array([word.encode() for word in spelled], dtype=object)
    with path.open("wb") as file:
        for at in tqdm(order, desc="space: spelling roots", unit="line", mininterval=1):
            words = word_of_spelling[corpus.tokens[slice(*pieces[at])]]
            file.write(b" ".join(encoded[words[words >= 0]].tolist()) + b"\n")
