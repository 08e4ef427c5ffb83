"""The lexicon stage for English: its words, how common each is, and what each looks like."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from rapidfuzz.distance import OSA

from osimlint.errors import OsimlintError
from osimlint.lab.train.lexicon.counting import count_words
from osimlint.lab.train.lexicon.lookalikes import search_all, write_lexicon, write_lines
from osimlint.languages.en.recipe import words as english
from osimlint.lexicon.search import LookalikeSearch, Query
from osimlint.lexicon.words import RELATIVES
from osimlint.prose.words import fold

_TABLE_SIZE = 56_000  # Past this, words occur less than once in ten million.
_JARGON_COUNT = 60  # A word in no list needs this many uses, which few misspellings reach.


def build_lexicon(
    shards: Sequence[Path], out: Path, word_lists: Sequence[Path], wordnet: Any, threads: int
) -> dict[str, int]:
    dialects = [english.read_word_list(path) for path in word_lists]
    listed = set().union(*dialects)
    counts: Counter[str] = Counter()
    for each in count_words(shards, fold):
        counts.update(each)
    jargon = {
        word
        for word, count in counts.items()
        if count >= _JARGON_COUNT and len(word) > 3 and english.is_word(word)
    }
    words = sorted(listed | jargon, key=lambda word: (-counts[word], word))
    table = [word for word in words[:_TABLE_SIZE] if counts[word]]
    if not table:
        raise OsimlintError("the corpus holds no word of the word lists")
    spoken = english.pronunciations()
    sounds = [" ".join(spoken.get(word, [])) for word in words]
    ids = {word: word_id for word_id, word in enumerate(words)}
    relatives = _find_relatives(
        english.Families(wordnet, ids.keys()), dialects, ids, len(table), spoken
    )
    never_suggested = [ids[word] for word in table if english.RUDE.fullmatch(word)]

    word_counts = np.array([counts[word] for word in words], dtype=np.uint32)
    suggestible = word_counts[: len(table)].copy()
    suggestible[never_suggested] = 0
    search = LookalikeSearch(table, sounds[: len(table)], suggestible)
    queries = [Query(word, spoken.get(word, []), relatives[ids[word]]) for word in table]
    found = list(search_all(search, queries, threads))

    rare_relatives = [(a, b) for a in range(len(table), len(words)) for b in sorted(relatives[a])]
    np.save(
        out / f"{RELATIVES}.npy", np.array(rare_relatives, dtype=np.uint32).reshape(-1, 2).T.copy()
    )
    write_lines(out / "sounds.txt", sounds)
    write_lexicon(out, words, word_counts, never_suggested, found)
    return {word: counts[word] for word in words}


def _find_relatives(
    families: english.Families,
    dialects: Sequence[set[str]],
    ids: dict[str, int],
    table_size: int,
    spoken: dict[str, list[str]],
) -> dict[int, set[int]]:
    """For each word, its forms, spellings and synonyms among its look-alikes in the table."""
    relatives = defaultdict(set)

    def link(word: str, other: str) -> None:
        if ids[other] < table_size and OSA.normalized_similarity(word, other) >= 0.3:
            relatives[ids[word]].add(ids[other])

    def pairs(ones: set[str], others: set[str]) -> Iterable[tuple[str, ...]]:
        return product(*([word for word in words if word in ids] for words in (ones, others)))

    def sound_alike(word: str, other: str) -> bool:
        return not set(spoken.get(word, ())).isdisjoint(spoken.get(other, ()))

    regional = set().union(*dialects) - set.intersection(*dialects)
    for ones, others, same_word in families.synonyms():
        for word, other in pairs(ones, others):
            # One rare shared sense does not excuse "depreciated" for "deprecated".
            easy_error = OSA.distance(word, other) == 1 or sound_alike(word, other)
            if same_word or not easy_error or not regional.isdisjoint((word, other)):
                link(word, other)
                link(other, word)
    for forms in families.inflections():
        for word, other in pairs(forms, forms):
            # Forms that can sound the same, as lead and led, are confused like any homophones.
            if sound_alike(word, other) and len(word) < 5:
                relatives[ids[word]].discard(ids[other])
            else:
                link(word, other)
    by_start = defaultdict(set)
    for word in regional:
        by_start[word[:3]].add(word)
    for group in by_start.values():
        for word, other in pairs(group, group):
            if OSA.distance(word, other) <= 2:
                link(word, other)
    return relatives
