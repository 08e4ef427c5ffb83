"""Stage 4: finds, for each pair, the first filter that drops it and the reason why."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from osimlint.lab.dataset.files import Pairs
from osimlint.lab.dataset.filter_lists import FilterLists
from osimlint.lab.dataset.options import FILTERS
from osimlint.lab.dataset.wordnets import Sense, Wordnet
from osimlint.languages.morphology import Analyser

KEPT = ""
NO_SCORE = "no-score"
# These give up on a pair, whereas the others find it related.
UNDECIDED = (NO_SCORE, "type-blacklist", "type-pair")
_NO_SENSES = "WordNet has no senses of one word class for the two"
_LETTERS = re.compile(r"[^\W\d_]+")

_Scores = NDArray[np.float64]


class Terms(NamedTuple):
    """A filter drops a pair if one word has a term that the other seeks."""

    has: set[str]
    seeks: set[str]


class Filters:
    """Each filter but relatedness has a method of its name, which finds one word's terms."""

    def __init__(
        self, wordnet: Wordnet, word_classes: str, analyser: Analyser, lists: FilterLists
    ) -> None:
        self._analyser = analyser
        self._lists = lists
        self._senses = cache(lambda word: wordnet.senses(word, word_classes))
        self._derived_forms = partial(wordnet.derived_forms, word_classes=word_classes)
        self._paths = cache(lambda sense: sense.hypernym_paths())
        self._roots = cache(lambda token: analyser.analyse(token).roots)
        self._partners: defaultdict[str, set[str]] = defaultdict(set)
        for one, other in lists.type_pairs:
            self._partners[one].add(other)
            self._partners[other].add(one)

    def apply(self, pairs: Pairs, scores: _Scores, limit: float, skipped: Collection[str]) -> Pairs:
        """Add the columns `filter` and `reason`, which are empty for a pair that is kept."""
        filters, reasons = (np.full(len(pairs), KEPT, object) for _ in range(2))
        left, names = np.arange(len(pairs)), [name for name in FILTERS if name not in skipped]
        for name in tqdm(names, desc="filtering", unit="filter", disable=None):
            if name == "relatedness":
                reasons[left[scores[left] >= limit]] = f"scores {limit} or more"
                reasons[left[np.isnan(scores[left])]] = _NO_SENSES
            else:
                terms_of = cache(getattr(self, name.replace("-", "_")))
                found = (_shared(terms_of(a), terms_of(b)) for a, b in pairs.select(left))
                reasons[left] = np.fromiter(found, object)
            dropped = reasons[left] != KEPT
            filters[left[dropped]], left = name, left[~dropped]
        filters[reasons == _NO_SENSES] = NO_SCORE
        return pairs.with_columns(filter=filters, reason=reasons)

    def shared_root(self, word: str) -> Terms:
        roots = self._analyser.detect_roots(word)
        return Terms(roots, roots)

    def derivation(self, word: str) -> Terms:
        fold = self._analyser.fold
        return Terms({fold(word)}, set(map(fold, self._derived_forms(word))))

    def type_hierarchy(self, word: str) -> Terms:
        types = {
            self._analyser.fold(sense.lemma_names()[0])
            for path in self._paths_of(word)
            for sense in path[math.ceil(len(path) * (1 - self._lists.type_share)) : -1]
            if sense.min_depth() >= self._lists.abstract_levels
        }
        return Terms(types, self._synonyms(word) | self._definitions(word))

    def word_match(self, word: str) -> Terms:
        return Terms(self._synonyms(word), self._definitions(word))

    def type_blacklist(self, word: str) -> Terms:
        types = self._types(word) & self._lists.types
        return Terms(types, set(self._lists.types if types else ()))

    def type_pair(self, word: str) -> Terms:
        types = self._types(word) & self._partners.keys()
        return Terms(types, {partner for each in types for partner in self._partners[each]})

    def affix(self, word: str) -> Terms:
        affixes = {
            affix
            for affix in self._lists.affixes
            if (word.startswith if affix[0] == "-" else word.endswith)(affix[1:])
        }
        return Terms(affixes, affixes)

    def _paths_of(self, word: str) -> list[list[Sense]]:
        return [path for sense in self._senses(word) for path in self._paths(sense)]

    def _types(self, word: str) -> set[str]:
        return {sense.name() for path in self._paths_of(word) for sense in path}

    def _synonyms(self, word: str) -> set[str]:
        return self._tokens(name for sense in self._senses(word) for name in sense.lemma_names())

    def _definitions(self, word: str) -> set[str]:
        return self._tokens(sense.definition() for sense in self._senses(word))

    def _tokens(self, texts: Iterable[str]) -> set[str]:
        words = set(_LETTERS.findall(self._analyser.fold(" ".join(texts))))
        tokens = words.union(*map(self._roots, words))
        return {token for token in tokens if len(token) >= self._lists.shortest_token}


def _shared(ours: Terms, theirs: Terms) -> str:
    if ours.has.isdisjoint(theirs.seeks) and theirs.has.isdisjoint(ours.seeks):
        return KEPT
    return " ".join(sorted(ours.has & theirs.seeks | theirs.has & ours.seeks))
