"""Stage 1: the words that may be paired."""

import re
from typing import Any

_PUNCTUATED = re.compile(r"[-.']")


def single_words(wordnet: Any) -> list[str]:
    return sorted({name for name in wordnet.all_lemma_names() if "_" not in name})


def final_pool(wordnet: Any, word_classes: str, shortest: int) -> list[str]:
    names = {name for each in word_classes for name in wordnet.all_lemma_names(each)}
    return [
        word
        for word in single_words(wordnet)
        if word in names and len(word) >= shortest
        if not (_PUNCTUATED.search(word) or word.isdigit())
    ]
