"""Counts the words of a corpus."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from tqdm import tqdm

from osimlint.lab.corpus import documents

_PUNCTUATION = "\"'“”‘’()[].,;:!?*"


def count_words(shards: Sequence[Path], fold: Callable[[str], str]) -> Iterator[Counter[str]]:
    """For each file, its words in lower case, so that names do not make their homographs common."""
    for shard in tqdm(dict.fromkeys(shards), desc="counting words", unit="file"):
        chunks: Counter[str] = Counter()
        for paragraphs in documents(shard):
            chunks.update(" ".join(paragraphs).split())
        counts: Counter[str] = Counter()
        for chunk, count in chunks.items():
            if (word := chunk.strip(_PUNCTUATION)).islower():
                counts[fold(word).replace("’", "'")] += count
        yield counts
