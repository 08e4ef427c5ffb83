"""The space stage: trains the root space and writes it to the model folder."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from osimlint.errors import OsimlintError
from osimlint.lab.train.space.corpus import number_corpus
from osimlint.lab.train.space.headwords import Headwords, choose_headwords
from osimlint.lab.train.space.refine import refine
from osimlint.lab.train.space.senses import read_senses
from osimlint.lab.train.space.topics import train_topics
from osimlint.languages.morphology import Analyser
from osimlint.model.space import EXTRA_WORDS_FILE, WORDS_FILE, SpaceArrays, array_files


def train_space(
    shards: list[Path],
    out: Path,
    work: Path,
    analyser: Analyser,
    *,
    seed: int,
    threads: int,
    wordnet: Any,
) -> None:
    """Train a space for the words in `out`'s word list. One thread gives the same files each time.

    `work` keeps each shard once it is read, and fastText's vectors once they are trained.
    """
    if not (out / WORDS_FILE).is_file():
        raise OsimlintError(f"{out} has no {WORDS_FILE}; run the lexicon stage first")
    lexicon = (out / WORDS_FILE).read_text(encoding="utf-8").split()
    work.mkdir(parents=True, exist_ok=True)
    corpus = number_corpus(shards, work)
    defined = set(filter(str.isalpha, wordnet.all_lemma_names()))
    headwords = choose_headwords(lexicon, corpus, analyser, defined)
    trained = train_topics(corpus, headwords, work, seed=seed, threads=threads)
    save_space(out, lexicon, headwords, refine(trained, headwords, read_senses(wordnet, headwords)))


def save_space(
    out: Path, lexicon: list[str], headwords: Headwords, vectors: NDArray[np.float32]
) -> None:
    listed = set(lexicon)
    extra = [name for name in headwords.names if name not in listed]
    root_ids, root_offsets = headwords.numbered_roots()
    peaks = np.abs(vectors).max(axis=1, keepdims=True)
    arrays = SpaceArrays(
        rows=np.array([headwords.row_of_word[word] for word in lexicon + extra], np.uint32),
        vectors=np.rint(vectors * 127 / np.maximum(peaks, 1e-12)).astype(np.int8),
        root_offsets=root_offsets,
        root_ids=root_ids,
    )
    (out / EXTRA_WORDS_FILE).write_bytes("".join(f"{word}\n" for word in extra).encode())
    for path, array in zip(array_files(out), arrays, strict=True):
        # Replaced, not overwritten: a running linter may have the old file mapped.
        partial = path.with_suffix(".partial.npy")
        np.save(partial, np.asarray(array))
        partial.replace(path)
