"""Puts real corrections into documents, so that errors and clean text are alike in length."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from osimlint.lab.labelled import Item

_PARAGRAPHS = (1,) * 12 + (4, 12, 30)
_SAME_PAIR = 15  # Times at most. "the the" alone would be a tenth of all.
_MOST_DOUBLED_SHARE = 0.05


def in_documents(corrections: Sequence[Item], rng: random.Random) -> tuple[list[Item], list[Item]]:
    """Documents of one source's corrected paragraphs, and copies with one error left in each."""
    by_source = defaultdict(list)
    for item in _balanced(corrections, rng):
        by_source[item.source].append(item)
    clean, wrong = [], []
    for source, items in by_source.items():
        while items:
            size = rng.choice(_PARAGRAPHS)
            members, items = items[:size], items[size:]
            blocks = tuple(member.corrected for member in members)
            clean.append(Item(source, blocks))
            for at, member in enumerate(members):
                errors = (replace(member.errors[0], block=at),)
                wrong.append(
                    Item(source, (*blocks[:at], *member.blocks, *blocks[at + 1 :]), errors)
                )
    rng.shuffle(clean)
    return clean, wrong


def _balanced(corrections: Sequence[Item], rng: random.Random) -> list[Item]:
    pairs: Counter[tuple[str, str]] = Counter()
    kept, doubled = [], 0
    for item in rng.sample(corrections, len(corrections)):
        [text], [error] = item.blocks, item.errors
        pairs[pair := (text[error.start : error.end].lower(), error.right.lower())] += 1
        is_doubled = pair[0] == f"{pair[1]} {pair[1]}"
        if pairs[pair] <= _SAME_PAIR and not (
            is_doubled and doubled > _MOST_DOUBLED_SHARE * len(corrections)
        ):
            kept.append(item)
            doubled += is_doubled
    return kept
