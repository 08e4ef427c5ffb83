"""Edits for set phrases that are often misheard, such as "escape goat"."""

from collections.abc import Iterator

import numpy as np

from osimlint.detect.evidence import PHRASE, Evidence, records
from osimlint.detect.words import Words
from osimlint.lexicon.error_model import Phrases
from osimlint.model.model import Model


def phrase_edits(model: Model, words: Words) -> Evidence:
    found = list(find_phrases(model.errors.phrases, words))
    parts = [meant.lower().replace("-", " ").split() for _, _, meant in found]
    ids = np.array([[model.lexicon.id_of(each[at]) for at in (0, -1)] for each in parts], np.intp)
    return records(
        first=[first for first, _, _ in found],
        last=[last for _, last, _ in found],
        candidate=ids.reshape(-1, 2)[:, 0],
        candidate_last=ids.reshape(-1, 2)[:, 1],
        error_type=PHRASE,
        replacement=[meant for _, _, meant in found],
    )


def find_phrases(phrases: Phrases, words: Words) -> Iterator[tuple[int, int, str]]:
    """The first and last word of each phrase in the text, and what the table has for it."""
    for first, word in enumerate(words.folded):
        for phrase, meant in phrases.get(word, ()):
            last = first + len(phrase) - 1
            if (
                words.folded[first : last + 1] == phrase
                and all(link in (" ", "-") for link in words.links[first:last])
                and words.readable[first]
            ):
                # The table may only add a hyphen.
                if words.written(first, last).lower() != meant.lower():
                    yield first, last, meant
                break
