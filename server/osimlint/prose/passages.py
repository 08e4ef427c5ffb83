"""Cuts a block into passages short enough for the encoder, at places that distant edits keep."""

import re
import zlib
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from osimlint.prose.words import CODE, SENTENCE_END

LONGEST_PASSAGE = (
    480  # Characters: about 100 tokens, beyond which context adds cost and no accuracy.
)
_MARGIN = 80  # The context that a passage borrows across a cut inside a sentence.
_BREAKS = (SENTENCE_END, re.compile(r"[,;:] "), re.compile(r" "), re.compile(r"[—–…]"))


class Passage(NamedTuple):
    """Text for the encoder. Words outside `first` to `last` are context, and a neighbour's job."""

    text: str
    first: int
    last: int


def split_passages(block: str) -> list[tuple[int, Passage]]:
    """Return each passage with the offset of its text in the block."""
    if len(block) <= LONGEST_PASSAGE:
        return [(0, Passage(block, 0, len(block)))]
    uncut = CODE.sub(lambda code: "_" * len(code[0]), block)
    sentence_starts = {0, len(block), *(end.end() for end in SENTENCE_END.finditer(uncut))}
    passages = []
    for first, last in _spans(uncut, 0, len(block), 0):
        start, end = first, last
        if first not in sentence_starts:
            start = uncut.find(" ", max(0, first - _MARGIN), first) + 1 or first
        if last not in sentence_starts:
            end = max(last, uncut.rfind(" ", last, last + _MARGIN))
        passages.append((start, Passage(block[start:end].rstrip(), first - start, last - start)))
    return passages


def _spans(text: str, start: int, end: int, level: int) -> Iterator[tuple[int, int]]:
    """Cut a long span at the break whose preceding text hashes lowest, and again in each half.

    Whether a break is cut then depends only on the text within `LONGEST_PASSAGE` of it. What is
    still too long when the breaks run out is one unbroken string, not prose, and is left out.
    """
    breaks = [start, *(at.end() for at in _BREAKS[level].finditer(text, start, end - 1)), end]
    hashes = np.array(
        [zlib.crc32(text[max(0, at - 24) : at].encode(errors="replace")) for at in breaks]
    )
    pending = [(0, len(breaks) - 1)]
    while pending:
        low, high = pending.pop()
        if breaks[high] - breaks[low] <= LONGEST_PASSAGE:
            yield breaks[low], breaks[high]
        elif high - low > 1:
            inner = hashes[low + 1 : high]
            lowest = np.flatnonzero(inner == inner.min())
            cut = low + 1 + int(lowest[len(lowest) // 2])
            pending += [(cut, high), (low, cut)]
        elif level + 1 < len(_BREAKS):
            yield from _spans(text, breaks[low], breaks[high], level + 1)
