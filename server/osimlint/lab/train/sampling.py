"""Draws a balanced, shuffled sample of passages from a corpus."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from tqdm import tqdm

from osimlint.lab.corpus import documents
from osimlint.lab.labelled import Item
from osimlint.prose.block import normalise
from osimlint.prose.passages import split_passages
from osimlint.prose.words import find_words

_SIZE_POWER = 0.4  # Small files get more than their share, so that no genre drowns.
_MOST_COPIES = 3
_LEAST_PROSE = 0.6  # Lists of names and figures teach little.
_EXCERPT_PARAGRAPHS = (1,) * 16 + (3, 8, 30)


def _shares(shards: Sequence[Path], words: int, *, held_out: bool) -> dict[Path, float]:
    """The part of each file to take for about `words` in all. One named twice counts double."""
    times_named = Counter(shards)
    sizes = {
        shard: sum(
            text.count(" ") + 1 for doc in documents(shard, held_out=held_out) for text in doc
        )
        for shard in tqdm(times_named, desc="sizing the corpus", unit="file")
    }
    weights = {shard: times_named[shard] * size**_SIZE_POWER for shard, size in sizes.items()}
    total = sum(weights.values())
    return {shard: words * weights[shard] / total / size for shard, size in sizes.items() if size}


def sample_passages(shards: Sequence[Path], words: int, seed: int) -> list[str]:
    rng = random.Random(seed)
    sample = [
        passage
        for shard, share in tqdm(_shares(shards, words, held_out=False).items(), desc="sampling")
        for paragraphs in documents(shard)
        for paragraph in paragraphs
        for _ in range(int(min(share, _MOST_COPIES) + rng.random()))
        for passage in _prose_passages(paragraph)
    ]
    rng.shuffle(sample)
    return sample


def sample_held_out(shards: Sequence[Path], words: int, seed: int) -> list[Item]:
    """Excerpts of documents that training never sees, from single paragraphs to several pages."""
    rng = random.Random(seed)
    items = []
    for shard, share in _shares(shards, words, held_out=True).items():
        for paragraphs in documents(shard, held_out=True):
            while paragraphs:
                size = rng.choice(_EXCERPT_PARAGRAPHS)
                excerpt, paragraphs = paragraphs[:size], paragraphs[size:]
                if rng.random() < share:
                    items.append(Item(shard.name, tuple(map(normalise, excerpt))))
    rng.shuffle(items)
    return items


def _prose_passages(paragraph: str) -> Iterator[str]:
    for _, passage in split_passages(normalise(paragraph)):
        common = sum(word.is_common for word in find_words(passage.text))
        if common > _LEAST_PROSE * (passage.text.count(" ") + 1):
            yield passage.text
