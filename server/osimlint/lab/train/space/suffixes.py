"""Learns what derivational suffixes mean, from the listed words that end in them."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from pathlib import Path

import numpy as np

from osimlint.lab.train.space.geometry import Vectors
from osimlint.model.space import SUFFIXES_FILE, suffix_keys, suffix_vector, unit_rows

_FEWEST_WORDS = 10
_WEIGHT = 8  # So a suffix weighs as much as its stem if its words have a mean cosine of 1/8.


def learn_suffixes(
    vectors: Vectors, suffixes: Sequence[Sequence[str]], weights: Vectors, derivational: Set[str]
) -> dict[str, Vectors]:
    """A vector for each common final suffix, and each final two. `suffixes` has each row's."""
    members = defaultdict(list)
    for row, own in enumerate(suffixes):
        if own and own[-1] in derivational and weights[row]:
            for key in dict.fromkeys(suffix_keys(own)):
                members[key].append(row)
    common = {key for key, rows in members.items() if len(rows) >= _FEWEST_WORDS}
    learned = {}
    for key in sorted(common):
        # A word that has a longer key would pull the shorter one towards that key's meaning.
        rows = [row for row in members[key] if suffix_keys(suffixes[row])[0] not in common - {key}]
        if len(rows) >= _FEWEST_WORDS:
            mean = (unit_rows(vectors[rows]) * weights[rows]).sum(axis=0) / weights[rows].sum()
            # The length is the words' mean cosine, so a suffix with many senses adds little.
            learned[key] = _WEIGHT * np.linalg.norm(mean) * mean
    return learned


def back_off(
    vectors: Vectors,
    suffixes: Sequence[Sequence[str]],
    confidences: Vectors,
    learned: Mapping[str, Vectors],
) -> Vectors:
    """Move each row towards its suffix, the further the less is known of the word itself."""
    moved = unit_rows(vectors)
    for row, own in enumerate(suffixes):
        moved[row] += (1 - confidences[row]) * suffix_vector(own, learned)
    return moved


def save_suffixes(out: Path, learned: Mapping[str, Vectors]) -> None:
    rounded = {key: vector.astype(float).round(3).tolist() for key, vector in learned.items()}
    (out / SUFFIXES_FILE).write_bytes(json.dumps(rounded).encode())
