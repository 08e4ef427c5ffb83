"""Takes labelled documents through the pipeline a stage at a time, so that each can be fitted."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import batched, chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from osimlint.cores import one_blas_thread
from osimlint.detect import pipeline
from osimlint.detect.document import document_evidence, in_document_order
from osimlint.detect.early_exit import run_lower, word_features
from osimlint.detect.evidence import (
    Evidence,
    ScoredPassage,
    concatenated,
    group_numbers,
    scored_passages,
    shifted,
    taken,
)
from osimlint.detect.scorers import Scorer
from osimlint.detect.words import read_words
from osimlint.lab.labelled import Error, Item
from osimlint.model.model import Model
from osimlint.prose.passages import Passage, split_passages

Scored = dict[Passage, ScoredPassage]
_GAP = 10  # Words between documents, so that none has an echo in the next.


class Target(NamedTuple):
    """An error, as it stands in the passage that holds it."""

    passage: Passage
    error: Error


@dataclass(frozen=True)
class Cases:
    """Records from many documents, and for each whether it corrects an error."""

    evidence: Evidence
    right: NDArray[np.bool_]
    owners: NDArray[np.intp]
    """Each record's document."""


def passages_of(item: Item) -> list[Passage]:
    return list(dict.fromkeys(each for block in item.blocks for _, each in split_passages(block)))


def target_of(item: Item) -> Target | None:
    [error] = item.errors
    for offset, passage in split_passages(item.blocks[error.block]):
        start, end = error.start - offset, error.end - offset
        if passage.first <= start < passage.last:
            return Target(passage, Error(0, start, end, error.right, error.kind))
    return None


def in_parallel[Result](
    work: Callable[[list[Passage]], Iterable[Result]],
    model: Model,
    passages: Sequence[Passage],
    threads: int,
    name: str,
) -> dict[Passage, Result]:
    with one_blas_thread(), ThreadPoolExecutor(threads) as pool:
        results = chain.from_iterable(
            pool.map(work, map(list, batched(passages, model.tagger.batch_size, strict=False)))
        )
        return dict(zip(passages, tqdm(results, name, len(passages), mininterval=5), strict=True))


def word_rows(
    model: Model, run: list[Passage]
) -> list[tuple[NDArray[np.intp], NDArray[np.float32]]]:
    """For each passage, where its words start and their features for the early exit."""
    words = read_words(model.lexicon, run)
    at = np.flatnonzero(words.searchable())
    rows = word_features(model, words, run_lower(model, words), at).astype(np.float32)
    cuts = np.searchsorted(at, words.bounds[1:-1])
    return list(zip(np.split(words.starts[at], cuts), np.split(rows, cuts), strict=True))


def with_edits(
    model: Model, scorer: Scorer, threshold: float, run: list[Passage]
) -> list[ScoredPassage]:
    words = read_words(model.lexicon, run)
    lower = run_lower(model, words)
    suspects = pipeline.early_exit(model, words, lower, scorer, threshold)
    edits = pipeline.candidate_edits(model, words, lower, suspects)
    return scored_passages(words, pipeline.by_passage(words, edits))


def with_likelihoods(
    model: Model, scored: Scored, scorer: Scorer, threshold: float, run: list[Passage]
) -> Iterator[ScoredPassage]:
    for passage, text in zip(run, read_words(model.lexicon, run).texts, strict=True):
        edits = scored[passage].evidence
        edits = taken(edits, pipeline.first_stage(edits, scorer, threshold))
        yield scored[passage]._replace(
            evidence=pipeline.with_likelihoods(model.language_model, text, edits)
        )


def gather_cases(model: Model, items: Sequence[Item], scored: Scored, *, whole: bool) -> Cases:
    """With `whole`, the document's evidence is added. Of an error, only its own group is kept."""
    parts, right, owners, words = [], [], [], 0
    for number, item in enumerate(items):
        target = target_of(item) if item.errors else None
        passages = [target.passage] if target and not whole else passages_of(item)
        read = [scored[passage] for passage in passages]
        evidence, places = document_evidence(model, read) if whole else in_document_order(read)
        if item.errors:
            own = places == (passages.index(target.passage) if target else -1)
            evidence, is_right = _about(taken(evidence, own), target)
        else:
            is_right = [False] * len(evidence)
        parts.append(shifted(evidence, words))
        right += is_right
        owners += [number] * len(evidence)
        words += sum(len(each.terms) for each in read) + _GAP
    return Cases(concatenated(parts), np.array(right, np.bool_), np.array(owners, np.intp))


def _about(evidence: Evidence, target: Target | None) -> tuple[Evidence, list[bool]]:
    if target is None:
        return evidence, []
    groups, (passage, error) = group_numbers(evidence), target
    overlaps = (evidence["start"] < error.end) & (evidence["end"] > error.start)
    evidence = taken(evidence, np.isin(groups, groups[overlaps]))
    edits = evidence[["start", "end", "replacement"]].tolist()
    return evidence, [error.is_fixed_by(passage.text, *edit) for edit in edits]
