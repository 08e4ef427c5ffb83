"""Stage 1: the words that may be paired."""

import re

from osimlint.lab.dataset.wordnets import Wordnet

_PUNCTUATED = re.compile(r"[-.'(]")


def final_pool(wordnet: Wordnet, word_classes: str, shortest: int) -> list[str]:
    return sorted(
        word
        for word in wordnet.single_words(word_classes)
        if len(word) >= shortest and not (_PUNCTUATED.search(word) or word.isdigit())
    )
