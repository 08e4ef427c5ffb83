"""Turns the corpus into one array of word ids, which is all that a space reads of it."""

import hashlib
import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from osimlint.lab.corpus import documents

WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")


@dataclass(frozen=True)
class NumberedCorpus:
    spellings: list[str]
    """Each distinct word, as it is written."""
    tokens: NDArray[np.int32]
    """The running text, as indices into `spellings`."""
    document_ends: NDArray[np.int64]

    def uses(self, word_of_spelling: Sequence[str]) -> Counter[str]:
        """Count the words that the spellings stand for."""
        uses: Counter[str] = Counter()
        for word, times in zip(word_of_spelling, np.bincount(self.tokens).tolist(), strict=True):
            uses[word] += times
        return uses


def number_corpus(shards: list[Path], work: Path) -> NumberedCorpus:
    ids: defaultdict[str, int] = defaultdict(count().__next__)
    tokens, lengths = [np.empty(0, np.int32)], [np.empty(0, np.int64)]
    for shard in tqdm(shards, desc="space: reading", unit="file"):
        with np.load(_numbered_shard(shard, work)) as saved:
            spellings = saved["spellings"].tobytes().decode().split()
            tokens.append(np.array([ids[word] for word in spellings], np.int32)[saved["tokens"]])
            lengths.append(saved["lengths"])
    return NumberedCorpus(list(ids), np.concatenate(tokens), np.concatenate(lengths).cumsum())


def save_finished(path: Path, **arrays: NDArray[np.generic]) -> None:
    """Save under another name first, so that a killed run leaves no half-written file."""
    partial = path.with_suffix(".partial.npz")
    np.savez(partial, allow_pickle=False, **arrays)
    partial.replace(path)


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


def _numbered_shard(shard: Path, work: Path) -> Path:
    path = work / f"shard-{file_digest(shard)}.npz"
    if not path.exists():
        ids: defaultdict[str, int] = defaultdict(count().__next__)
        tokens, lengths = array("i"), []
        for paragraphs in documents(shard):
            words = WORD.findall(" ".join(paragraphs))
            tokens.extend(map(ids.__getitem__, words))
            lengths.append(len(words))
        save_finished(
            path,
            spellings=np.frombuffer(" ".join(ids).encode(), np.uint8),
            tokens=np.array(tokens, np.int32),
            lengths=np.array(lengths, np.int64),
        )
    return path
