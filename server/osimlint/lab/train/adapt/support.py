"""Learns from a team's own documents which words, and pairs of words, are usual there."""

import math
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

from osimlint.errors import OsimlintError
from osimlint.languages.morphology import load_lexicon
from osimlint.lexicon.words import FUNCTION_WORDS, UNKNOWN, Lexicon
from osimlint.prose.passages import split_passages
from osimlint.prose.words import find_words

_FEWEST_USES = 3  # Once or twice may be a slip.
_FEWEST_PAIR_USES = 2
_FEWEST_WORDS = 1000
_WORD_WEIGHT = 0.7
_PAIR_WEIGHT = 0.6
_MOST_PAIR_USES = 200
_MOST_ENTRIES = 20_000  # Keeps the file under half a megabyte.


def adapt(blocks: Iterable[str], language: str, folder: Path) -> tuple[dict[str, float], int]:
    """Return the support for each word and pair, and how many words were read."""
    lexicon = load_lexicon(folder, language)
    # A pasted paragraph counts once, with its slips.
    texts = dict.fromkeys(each.text for block in blocks for _, each in split_passages(block))
    passages = [[_as_listed(word.text, lexicon) for word in find_words(text)] for text in texts]
    uses = Counter(word for passage in passages for word in passage)
    if (total := uses.total()) < _FEWEST_WORDS:
        raise OsimlintError(f"found {total} words of prose; adapting takes {_FEWEST_WORDS}")

    support = {}
    content = {word for word in uses if lexicon.ids.get(word, FUNCTION_WORDS) >= FUNCTION_WORDS}
    share = total / int(lexicon.counts.sum())
    for word in content:
        expected = share * int(lexicon.counts[lexicon.ids[word]]) if word in lexicon.ids else 0
        if (keyness := (uses[word] - _FEWEST_USES + 2) / (expected + 1)) > 1:
            support[word] = _WORD_WEIGHT * math.log(keyness)
    for pair, count in Counter(pair for each in passages for pair in pairwise(each)).items():
        if count >= _FEWEST_PAIR_USES and not content.isdisjoint(pair):
            support[" ".join(pair)] = _PAIR_WEIGHT * math.log1p(min(count, _MOST_PAIR_USES))
    strongest = sorted(support, key=lambda key: (-support[key], key))[:_MOST_ENTRIES]
    return {key: support[key] for key in strongest}, total


def _as_listed(word: str, lexicon: Lexicon) -> str:
    word_id = lexicon.id_of(folded := lexicon.fold(word))
    return folded if word_id == UNKNOWN else lexicon.words[word_id]
