"""What WordNet says about the headwords, as sparse matrices."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array
from tqdm import tqdm

from osimlint.lab.train.space.corpus import WORD
from osimlint.lab.train.space.headwords import Headwords

# Against a sense of the headword itself: that of another form (`glasses`), and that of a name.
_OTHER_FORM_WEIGHT = 0.5
_NAME_WEIGHT = 0.3
_BROAD_CLASSES = 256
_SENSE_LINKS = (
    "also_sees",
    "attributes",
    "member_holonyms",
    "part_holonyms",
    "similar_tos",
    "substance_holonyms",
    "topic_domains",
    "verb_groups",
)
_WORD_LINKS = ("antonyms", "derivationally_related_forms", "pertainyms")


class Senses(NamedTuple):
    of_headwords: csr_array
    """Headwords by senses, with more weight on a word's first senses."""
    definitions: csr_array
    """Senses by headwords, as are the next three."""
    synonyms: csr_array
    parents: csr_array
    neighbours: csr_array
    """The names of the senses that are linked in any other way."""
    classes: csr_array
    """Senses by the broadest classes, such as `person` and `act`, that they fall under."""


def read_senses(wordnet: Any, headwords: Headwords) -> Senses:
    ids: defaultdict[Any, int] = defaultdict(count().__next__)
    weights: list[defaultdict[int, float]] = [defaultdict(float) for _ in headwords.names]
    for word in tqdm(sorted(wordnet.all_lemma_names()), desc="space: senses", mininterval=1):
        if (row := headwords.row_of_word.get(word)) is not None:
            form_weight = 1 if word == headwords.names[row] else _OTHER_FORM_WEIGHT
            for synset, weight in _weighted_senses(wordnet, word):
                weights[row][ids[synset]] += form_weight * weight

    def mentions(texts: Iterator[str]) -> csr_array:
        rows = headwords.row_of_word
        bags = [{rows[w]: 1.0 for w in WORD.findall(text.lower()) if w in rows} for text in texts]
        return _sparse(bags, len(headwords.names))

    return Senses(
        of_headwords=_sparse(weights, len(ids)),
        definitions=mentions(synset.definition() for synset in ids),
        synonyms=mentions(_names([synset]) for synset in ids),
        parents=mentions(_names(_parents(synset)) for synset in ids),
        neighbours=mentions(_names(_neighbours(synset)) for synset in ids),
        classes=_classes(list(ids)),
    )


def _weighted_senses(wordnet: Any, word: str) -> Iterator[tuple[Any, float]]:
    for word_class in "nvar":
        for rank, lemma in enumerate(wordnet.lemmas(word, word_class), start=1):
            yield lemma.synset(), (1 if lemma.name() == word else _NAME_WEIGHT) / rank


def _names(synsets: list[Any]) -> str:
    return " ".join(name for synset in synsets for name in synset.lemma_names())


def _parents(synset: Any) -> list[Any]:
    return [*synset.hypernyms(), *synset.instance_hypernyms()]


def _neighbours(synset: Any) -> list[Any]:
    by_sense = [other for link in _SENSE_LINKS for other in getattr(synset, link)()]
    by_word = (getattr(lemma, link)() for lemma in synset.lemmas() for link in _WORD_LINKS)
    return by_sense + [other.synset() for others in by_word for other in others]


def _classes(synsets: list[Any]) -> csr_array:
    parents = cache(_parents)

    def lineage(synset: Any) -> list[Any]:
        found = [synset]
        for each in found:
            found += [parent for parent in parents(each) if parent not in found]
        return found

    lineages = [[each.name() for each in lineage(synset)] for synset in synsets]
    members = Counter(name for names in lineages for name in names)
    # The first, which holds every noun, tells nothing apart.
    broad = sorted(members, key=lambda name: (-members[name], name))[1 : _BROAD_CLASSES + 1]
    columns = {name: column for column, name in enumerate(broad)}
    bags = [{columns[name]: 1.0 for name in names if name in columns} for names in lineages]
    return _sparse(bags, _BROAD_CLASSES)


def _sparse(rows: Sequence[Mapping[int, float]], width: int) -> csr_array:
    values = np.array([value for row in rows for value in row.values()], np.float32)
    columns = np.array([column for row in rows for column in row], np.int32)
    starts = np.cumsum([0, *map(len, rows)])
    # Sorted, so that sums do not depend on the order in which NLTK's sets yield their members.
    return csr_array((values, columns, starts), shape=(len(rows), width)).sorted_indices()
