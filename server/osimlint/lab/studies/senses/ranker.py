"""One model for all words, which ranks a word's senses and so can answer with an unseen one."""

import re
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import HistGradientBoostingClassifier

from osimlint.lab.kenet import Synset
from osimlint.lab.studies.senses.candidates import Candidates, Ids, Word, numbered
from osimlint.lab.studies.senses.glosses import Glosses
from osimlint.lab.studies.senses.inventory import Match
from osimlint.lab.studies.senses.tagged import FEATURES, Token
from osimlint.lab.vectors import LookUp
from osimlint.languages.tr.morphology import fold

_Column = NDArray[Any]

_KENET_POS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "DET": "a", "NUM": "a", "ADV": "b"}
_KENET_POS |= {"PRON": "r", "POSTP": "p", "CONJ": "c", "INTERJ": "i"}
_RELATIONS = ("HYPONYM", "DOMAIN_TOPIC", "DERIVATION_RELATED")


def _root(token: Token) -> str:
    return fold(token.root)


def _kind(token: Token) -> Hashable:
    shape = re.sub(r"\d+", "0", token.word) if token.word[:1].isdigit() else None
    return token.groups[0][0], token.is_name, shape


# A sense is counted among the training words that agree with this word in each of these ways.
# The first is by root alone, and the last takes in every word.
_CONDITIONS: list[Callable[[Word], Hashable]] = [
    lambda w: _root(w.token),
    lambda w: fold(w.token.word),
    lambda w: (_root(w.token), _kind(w.token), *(group[:2][-1] for group in w.token.groups[1:2])),
    lambda w: (_root(w.token), w.beside(-1, _root)),
    lambda w: (_root(w.token), w.beside(1, _root)),
    lambda w: (_root(w.token), w.beside(-1, FEATURES["MP"]), w.beside(-1, FEATURES["C"])),
    lambda w: (_root(w.token), w.beside(1, FEATURES["RP"])),
    # Nearby sentences tend to share a topic, and an annotator.
    lambda w: (_root(w.token), w.token.sentence_number // 30),
    lambda w: (_root(w.token), w.token.sentence_number // 200),
    lambda w: (_root(w.token), w.token.sentence_number // 1000),
    lambda w: _kind(w.token),
    lambda w: None,
]


def rank(
    candidates: Candidates,
    spaces: Mapping[str, LookUp],
    window: int,
    folds: Ids,
    otherwise: NDArray[np.object_],
) -> NDArray[np.object_]:
    """Return each word's best sense, by a model of the other folds."""
    glosses, counter = Glosses(candidates), _SenseCounter(candidates)
    plain = list(_of_words(candidates))
    compared = [*_of_senses(candidates), *glosses.overlaps()]
    compared += [each for look_up in spaces.values() for each in glosses.cosines(look_up, window)]
    answers = otherwise.copy()
    for number in np.unique(folds):
        is_training = folds[candidates.owners] != number
        counts, shares = counter.count(is_training)
        rows = np.flatnonzero(candidates.is_listed | (counts[0] > 0))
        owners, seen = candidates.owners[rows], is_training[rows]
        if seen.all() or not seen.any():
            continue
        columns = [each[rows] for each in (*plain, *compared, *counts, *shares)]
        columns += [_behind_best(each[rows], owners) for each in (*compared, counts[-1])]
        features = np.array([*columns, np.bincount(owners)[owners]], np.float32).T
        features = features[:, ~np.isnan(features[seen]).all(axis=0)]
        model = HistGradientBoostingClassifier(
            max_features=0.3,
            max_bins=63,
            l2_regularization=10,
            early_stopping=False,
            random_state=0,
        )
        model.fit(features[seen], candidates.is_right[rows[seen]])
        best_first = rows[~seen][np.argsort(-model.decision_function(features[~seen]), stable=True)]
        words, best = np.unique(candidates.owners[best_first], return_index=True)
        answers[words] = candidates.senses[best_first[best]]
    return answers


class _SenseCounter:
    """Leaves out each word's own sentence, so that training and test words get like counts."""

    def __init__(self, candidates: Candidates) -> None:
        self._is_right = candidates.is_right
        sentences = candidates.by_word(lambda word: word.token.sentence_number)
        senses = numbered(candidates.senses)
        self._groups = []
        for condition in _CONDITIONS:
            alike = numbered(map(condition, candidates.words))[candidates.owners]
            groups = (_joint(alike, senses), alike)
            self._groups.append([(each, _joint(each, sentences)) for each in groups])

    def count(self, is_training: NDArray[np.bool_]) -> tuple[list[_Column], list[_Column]]:
        """Return for each condition the uses of each row's sense, then their share and total."""
        uses, counts, shares = self._is_right & is_training, [], []
        for groups in self._groups:
            own, total = (np.bincount(a, uses)[a] - np.bincount(b, uses)[b] for a, b in groups)
            counts.append(own)
            shares += [own / np.where(total > 0, total, np.nan), total]
        return counts, shares


def _of_words(candidates: Candidates) -> Iterator[_Column]:
    for name in ("RP", "MP", "IC"):
        yield numbered(FEATURES[name](word.token) for word in candidates.words)[candidates.owners]
    yield candidates.by_word(lambda word: word.token.is_name)
    yield candidates.by_word(lambda word: word.token.sentence_number)


def _of_senses(candidates: Candidates) -> Iterator[_Column]:
    """Yield what KeNet says of each sense, and how its entry fits the word."""
    synsets = [candidates.synsets.get(sense) for sense in candidates.senses]
    tokens = [candidates.words[at].token for at in candidates.owners]
    entries = {each.id: _entry(each) for each in set(filter(None, synsets))}
    yield from _columns([entries.get(sense) for sense in candidates.senses])
    rows = zip(candidates.matches, tokens, synsets, strict=True)
    yield from _columns([m and synset and _fit(m, token, synset) for m, token, synset in rows])
    # A sense that many of the corpus's other roots could have is likely to be of its domain.
    senses = numbered(candidates.senses)
    of_root = _joint(senses, numbered(map(_root, tokens)))
    listed = candidates.is_listed
    yield np.bincount(senses, listed)[senses] - np.bincount(of_root, listed)[of_root]


def _entry(synset: Synset) -> list[float]:
    sizes = (synset.literals, synset.examples, synset.relations, *map(synset.related, _RELATIONS))
    return [*map(len, sizes), ord(synset.pos[:1] or " "), synset.literals[0].name.startswith("(")]


def _fit(match: Match, token: Token, synset: Synset) -> list[float]:
    return [
        match.words,
        -match.number,
        match.stem_length - len(token.root),
        len(token.word) - match.stem_length,
        [each.name for each in synset.literals].index(match.literal),
        re.sub("m[ae]k$", "", fold(match.literal)) == _root(token),
        *(_KENET_POS.get(token.groups[at][0]) == synset.pos for at in (0, -1)),
    ]


def _columns(rows: Sequence[list[float] | None]) -> _Column:
    missing = [np.nan] * max(len(row or ()) for row in rows)
    return np.array([row or missing for row in rows], np.float32).T


def _behind_best(values: _Column, owners: Ids) -> _Column:
    """Trees judge each row alone, so they are told how it stands among the word's others."""
    best = np.full(owners.max() + 1, np.nan)
    np.fmax.at(best, owners, values)
    return np.asarray(values - best[owners])


def _joint(first: Ids, second: Ids) -> Ids:
    return np.unique(first * (second.max() + 1) + second, return_inverse=True)[1]
