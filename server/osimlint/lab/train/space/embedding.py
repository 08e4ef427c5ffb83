"""Trains stock fastText on any segmentation, by spelling each unit as one character."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count, pairwise
from pathlib import Path
from typing import Any

import fasttext
import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from osimlint.errors import OsimlintError
from osimlint.lab.train.space.corpus import NumberedCorpus

_BUCKETS_PER_UNIT = 3
_LINE_LENGTH = 500  # fastText cuts lines at 1,024 tokens.
_FIRST_CHARACTER = 0x10000  # Nothing from here on is white space or a surrogate.
_MOST_UNITS = 750_000  # With more, Unicode has too few characters that hash apart.


class UnitAlphabet:
    """Spells words so that fastText's one-character n-grams are exactly their units."""

    def __init__(self, units_of_words: Sequence[Sequence[str]]) -> None:
        inventory = dict.fromkeys(unit for units in units_of_words for unit in units)
        if len(inventory) > _MOST_UNITS:
            raise OsimlintError(
                f"the words hold {len(inventory):,} distinct units, and the limit is "
                f"{_MOST_UNITS:,}; raise --min-count"
            )
        buckets = _BUCKETS_PER_UNIT * max(len(inventory), 1)
        self.settings = {"minn": 1, "maxn": 1, "bucket": buckets}
        self.characters = dict(zip(inventory, _distinct_characters(buckets), strict=False))
        self.tokens = [
            _serial(number) + "".join(self.characters[unit] for unit in units).encode()
            for number, units in enumerate(units_of_words)
        ]


def write_text(
    path: Path,
    corpus: NumberedCorpus,
    word_of_spelling: NDArray[np.int32],
    tokens: Sequence[bytes],
    seed: int,
) -> None:
    """Write the corpus as each word's token, leaving out the spellings of word -1."""
    if not (word_of_spelling >= 0).any():
        raise OsimlintError("the corpus holds no training text with known words; add more text")
    pieces = [
        (start, min(start + _LINE_LENGTH, end))
        for first, end in pairwise([0, *corpus.document_ends.tolist()])
        for start in range(first, end, _LINE_LENGTH)
    ]
    # Read in order, the last genre would count most.
    order = np.random.default_rng(seed).permutation(len(pieces))
    encoded = np.array(tokens, dtype=object)
    with path.open("wb") as file:
        for at in tqdm(order, desc="space: spelling units", unit="line", mininterval=1):
            words = word_of_spelling[corpus.tokens[slice(*pieces[at])]]
            file.write(b" ".join(encoded[words[words >= 0]].tolist()) + b"\n")


def run_fasttext(text: Path, settings: Mapping[str, Any], threads: int) -> Any:
    try:
        with _ticking(f"space: fastText, {settings['epoch']} epochs"):
            return fasttext.train_unsupervised(
                str(text), thread=threads, verbose=0, minCount=1, **settings
            )
    except RuntimeError as error:
        raise OsimlintError(f"fastText stopped: {error} Try a lower learning rate.") from error


def _serial(number: int) -> bytes:
    """Tell apart the words with the same units, so that each has a vector of its own as well.

    These are UTF-8 continuation bytes. fastText reads them as part of the mark that it puts before
    a word, and that mark is no n-gram.
    """
    return bytes(0x80 | number >> shift & 0x3F for shift in range(0, 30, 6))


def _distinct_characters(buckets: int) -> Iterator[str]:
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
