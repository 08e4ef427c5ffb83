"""How words stand to one another in meaning, spelling and roots."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from os import PathLike
from pathlib import Path
from typing import overload

import numpy as np

from osimlint.errors import OsimlintError
from osimlint.languages.morphology import WORDNET, load_analyser, load_lexicon
from osimlint.lexicon.similarity import LONGEST_WORD, editsim, over_ft23, region
from osimlint.lexicon.words import Lexicon
from osimlint.model.packs import ModelChoice, find_model
from osimlint.model.space import RootSpace

_Path = str | PathLike[str] | None


@dataclass(frozen=True)
class Relation:
    words: tuple[str, str]
    relatedness: float | None
    """The cosine in the root space, or 0 if negative. None if the space lacks either word."""
    editsim: float
    over_ft23: float
    shared_roots: tuple[str, ...]
    region: str | None
    """The region of the OSIM-REL space by editsim, or None if the pair is in none."""
    over_ft23_region: str | None


@dataclass(frozen=True)
class Neighbourhood:
    word: str
    neighbours: tuple[Relation, ...]
    """The most related words, closest first."""
    unrelated_lookalikes: tuple[Relation, ...]
    """Words in OSIM-UNR that share no root with it, most alike first."""


@overload
def related(
    word: str,
    other: str,
    /,
    *,
    language: str | None = None,
    model: _Path = None,
    morpholex: _Path = None,
    wordnet: _Path = None,
) -> Relation: ...
@overload
def related(
    word: str,
    /,
    *,
    count: int = 10,
    language: str | None = None,
    model: _Path = None,
    morpholex: _Path = None,
    wordnet: _Path = None,
) -> Neighbourhood: ...
def related(
    word: str,
    other: str | None = None,
    /,
    *,
    count: int = 10,
    language: str | None = None,
    model: _Path = None,
    morpholex: _Path = None,
    wordnet: _Path = None,
) -> Relation | Neighbourhood:
    """Compare two words, or list up to `count` neighbours and unrelated look-alikes of one."""
    if count < 1:
        raise OsimlintError(f"count must be 1 or more, not {count}")
    relations = _load(
        ModelChoice.of(language, Path(model) if model else None).folder.absolute(),
        Path(morpholex).absolute() if morpholex else None,
        Path(wordnet or WORDNET).absolute(),
    )
    return relations.around(word, count) if other is None else relations.between(word, other)


class _Relations:
    def __init__(self, folder: Path, morpholex: Path | None, wordnet: Path) -> None:
        self._folder = folder
        self._language = language = find_model(folder).language
        self._own = load_analyser(folder, language)
        self._space = RootSpace.load(folder, self._own)
        self._analyser = load_analyser(folder, language, morpholex, wordnet)

    def between(self, word: str, other: str) -> Relation:
        words = self._folded(word), self._folded(other)
        ours, theirs = self._space.vectors(words)
        cosine = float(np.clip(ours @ theirs, 0, 1)) if ours.any() and theirs.any() else None
        likeness = editsim(*words), over_ft23(*words)
        regions = (None if cosine is None else region(cosine, each) for each in likeness)
        shared = set.intersection(*map(self._analyser.detect_roots, words))
        return Relation(words, cosine, *likeness, tuple(sorted(shared)), *regions)

    def around(self, word: str, count: int) -> Neighbourhood:
        word, lexicon = self._folded(word), self._lexicon
        if not (vector := self._space.vectors([word])[0]).any():
            raise OsimlintError(f"the root space knows neither {word!r} nor its roots")
        cosines = self._space.vectors_by_id(np.arange(lexicon.table_size)) @ vector
        # Forms of a word share a vector, up to rounding. The commonest, which is first, stands in.
        nearest = np.argsort(-cosines.round(4), kind="stable")
        ids = lexicon.lookalikes(word).ids
        alike = (lexicon.spell(word, int(at), ids[at]) for at in np.argsort(ids, kind="stable"))
        unrelated = [
            pair
            for pair in (self.between(word, each) for each in alike)
            if pair.region in ("OSIM-UNR Q3", "OSIM-UNR Q4") and not pair.shared_roots
        ]
        unrelated.sort(key=lambda pair: -pair.editsim)
        neighbours = (self.between(word, lexicon.words[each]) for each in nearest)
        lists = (self._one_form_each(word, pairs, count) for pairs in (neighbours, unrelated))
        return Neighbourhood(word, *lists)

    def _one_form_each(
        self, word: str, pairs: Iterable[Relation], count: int
    ) -> tuple[Relation, ...]:
        own = self._own.analyse(word).headword
        kept: dict[str, Relation] = {}
        for pair in pairs:
            if (headword := self._own.analyse(pair.words[1]).headword) != own:
                kept.setdefault(headword, pair)
            if len(kept) == count:
                break
        return tuple(kept.values())

    def _folded(self, word: str) -> str:
        if not 0 < len(folded := self._own.fold(word.strip())) <= LONGEST_WORD:
            raise OsimlintError(f"a word must have from 1 to {LONGEST_WORD} letters")
        return folded

    @cached_property
    def _lexicon(self) -> Lexicon:
        return load_lexicon(self._folder, self._language)


_load = lru_cache(maxsize=4)(_Relations)
