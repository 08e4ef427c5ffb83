"""How well each sense's definition and examples fit the sentence around a word."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from osimlint.lab.kenet import Synset
from osimlint.lab.studies.senses.candidates import Candidates, numbered
from osimlint.lab.vectors import LookUp, Vectors
from osimlint.languages.tr.morphology import fold
from osimlint.model.space import unit_rows

_WORD = re.compile(r"[^\W\d_]+")
_STEM = 5  # A Turkish word's first five letters serve about as well as its lemma.


class Glosses:
    def __init__(self, candidates: Candidates) -> None:
        self._candidates = candidates
        senses = dict.fromkeys(candidates.senses)
        self._sense_ids = numbered(candidates.senses)
        glosses = [_gloss(candidates.synsets, sense) for sense in senses]
        # A list for definitions and one for examples, with the words of each sense.
        self._parts = list(zip(*glosses, strict=True))
        self._uses = Counter(
            stem for each in glosses for stem in {*_stems(each[0]), *_stems(each[1])}
        )
        self._sentences = [[fold(token.word) for token in w.sentence] for w in candidates.words]

    def overlaps(self) -> Iterator[NDArray[np.float64]]:
        """Yield Lesk's overlap with each part, then the word's bigrams that the examples have."""
        rows = list(zip(self._candidates.owners, self._sense_ids, strict=True))
        contexts = [{w[:_STEM]: self._weight(w) for w in each} for each in self._contexts(math.inf)]
        for part in self._parts:
            stems = [set(_stems(words)) for words in part]
            shared = (
                [w for s, w in contexts[at].items() if s in stems[sense]] for at, sense in rows
            )
            yield np.array(list(map(sum, shared)), float)
        known = [set(pairwise(_stems(words))) for words in self._parts[1]]
        around = [
            set(pairwise(_stems(sentence[max(0, word.at - 1) : word.at + 2])))
            for word, sentence in zip(self._candidates.words, self._sentences, strict=True)
        ]
        yield np.array([len(around[at] & known[sense]) for at, sense in rows], float)

    def cosines(self, look_up: LookUp, window: int) -> Iterator[Vectors]:
        """Compare each part with the sentence, the window, the word and the whole corpus."""
        texts = (*self._sentences, *(words for part in self._parts for words in part))
        words = sorted({word for text in texts for word in text})
        weights = np.array(list(map(self._weight, words)), np.float32)
        vectors, rows = (
            unit_rows(look_up(words)) * weights[:, None],
            dict(zip(words, range(len(words)), strict=True)),
        )

        def means(texts: Iterable[Sequence[str]]) -> Vectors:
            return unit_rows(np.array([vectors[[rows[w] for w in text]].sum(0) for text in texts]))

        places = zip(self._candidates.words, self._sentences, strict=True)
        own = means([sentence[word.at]] for word, sentence in places)
        sentences, windows = means(self._contexts(math.inf)), means(self._contexts(window))
        for part in self._parts:
            senses = means(part)[self._sense_ids]
            for contexts in (sentences, windows, own):
                yield np.vecdot(senses, contexts[self._candidates.owners])
            yield senses @ unit_rows(sentences.mean(axis=0))

    def _weight(self, word: str) -> float:
        """Its inverse document frequency."""
        return math.log((1 + len(self._parts[0])) / (1 + self._uses[word[:_STEM]]))

    def _contexts(self, window: float) -> Iterator[list[str]]:
        for word, sentence in zip(self._candidates.words, self._sentences, strict=True):
            yield [
                w
                for at, w in enumerate(sentence)
                if 0 < abs(at - word.at) <= window and w.isalpha()
            ]


def _gloss(synsets: Mapping[str, Synset], key: str) -> tuple[list[str], list[str]]:
    """The definition is extended by the literals of the synset, its hypernyms and its topics."""
    if not (synset := synsets.get(key)):
        return [], []
    related = (synsets[each] for each in (key, *synset.related("HYPERNYM", "DOMAIN_TOPIC")))
    definition = [synset.definition, *(name for each in related for name, _ in each.literals)]
    return _WORD.findall(fold(" ".join(definition))), _WORD.findall(fold(" ".join(synset.examples)))


def _stems(words: Iterable[str]) -> list[str]:
    return [word[:_STEM] for word in words]
