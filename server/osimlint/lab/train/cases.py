"""The evidence about labelled documents, gathered so that a decision can be fitted to it."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from osimlint.detect.decision import Scorer, screened
from osimlint.detect.document import document_evidence
from osimlint.detect.evidence import Evidence, Reading, joined
from osimlint.detect.reader import in_runs
from osimlint.detect.suspects import Inspection, find_suspects
from osimlint.lab.labelled import Item
from osimlint.model.model import Model
from osimlint.prose.passages import Passage, split_passages

Readings = dict[Passage, Reading]


@dataclass(frozen=True)
class Cases:
    """Records from many documents, and for each whether it is the correction of an error."""

    evidence: Evidence
    right: NDArray[np.bool_]
    words: int
    errors: int


def read_items(model: Model, items: Iterable[Item], threads: int) -> Readings:
    def read(run: list[Passage]) -> list[Reading]:
        inspections = [Inspection(model, each) for each in run]
        return list(map(Inspection.reading, inspections, find_suspects(model.tagger, inspections)))

    passages = list({passage: None for item in items for _, _, passage in _places(item)})
    with ThreadPoolExecutor(threads) as pool:
        readings = chain.from_iterable(pool.map(read, in_runs(passages, model.tagger.slots)))
        return dict(zip(passages, tqdm(readings, "finding suspects", len(passages)), strict=True))


def look_again(
    model: Model, readings: Readings, screen: Scorer, bar: float, threads: int
) -> Readings:
    def look(passage: Passage) -> Reading:
        evidence = screened(readings[passage].evidence, screen, bar)
        if len(evidence):
            Inspection(model, passage).look(evidence)
        return readings[passage]._replace(evidence=evidence)

    with ThreadPoolExecutor(threads) as pool:
        looked = tqdm(pool.map(look, readings), "looking again", len(readings))
        return dict(zip(readings, looked, strict=True))


def gather_cases(model: Model, items: Sequence[Item], readings: Readings) -> Cases:
    """Of a document with errors, only the records about them are kept."""
    parts, right, words = [], [], 0
    for item in items:
        places = _places(item)
        read = [readings[passage] for _, _, passage in places]
        evidence, owners = document_evidence(model, read)
        meant = {(error.block, error.start): error.right for error in item.errors}
        answers = [
            meant.get((places[owner][0], places[owner][1] + start))
            for owner, start in zip(owners, evidence["start"].tolist(), strict=True)
        ]
        kept = [at for at, answer in enumerate(answers) if answer or not meant]
        parts.append(evidence[kept])
        parts[-1]["index"] += words
        right += [_is_meant(model, places[owners[at]][2], evidence[at], answers[at]) for at in kept]
        words += sum(len(reading.words) for reading in read) + 10  # No echoes between documents.
    return Cases(
        joined(parts),
        np.array(right, np.bool_),
        sum(item.words for item in items),
        sum(len(item.errors) for item in items),
    )


def _is_meant(model: Model, passage: Passage, record: np.void, meant: str | None) -> bool:
    if meant is None:
        return False
    fold = model.lexicon.fold
    return fold(model.spell(passage.text[record["start"] : record["end"]], record)) == fold(meant)


def _places(item: Item) -> list[tuple[int, int, Passage]]:
    return [
        (number, offset, passage)
        for number, block in enumerate(item.blocks)
        for offset, passage in split_passages(block)
    ]
