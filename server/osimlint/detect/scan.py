"""A document's passages, and the detections in those that have been scored so far."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import chain
from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached

from osimlint.codes import Sensitivity
from osimlint.detect.detection import Detection
from osimlint.detect.detector import Detector
from osimlint.detect.document import document_evidence
from osimlint.detect.evidence import (
    NO_EVIDENCE,
    Evidence,
    ScoredPassage,
    concatenated,
    scored_passages,
    taken,
)
from osimlint.detect.explanation import Explanation, examine, explain
from osimlint.detect.selection import Selected, code_for, select
from osimlint.detect.words import Flags, Ids, read_words
from osimlint.prose.passages import Passage, split_passages
from osimlint.prose.words import is_quoted

_SURE = 0.98
_UNREAD = ScoredPassage(np.zeros(0, np.int32), np.zeros(0, np.bool_), NO_EVIDENCE)


def _size(split: list[tuple[int, Passage]]) -> int:
    return 200 + sum(len(passage.text) for _, passage in split)


@cached(LRUCache(6_000_000, _size), lock=Lock())  # An editor asks again after every edit.
def _split(block: str) -> list[tuple[int, Passage]]:
    return split_passages(block)


class Place(NamedTuple):
    block: int
    offset: int
    passage: Passage


class Scan:
    def __init__(self, detector: Detector, blocks: Sequence[str]) -> None:
        self.detector = detector
        self._blocks = blocks
        self.places = [
            Place(number, offset, passage)
            for number, block in enumerate(blocks)
            for offset, passage in _split(block)
        ]
        self._copies: dict[Passage, list[Place]] = {}
        for place in self.places:
            self._copies.setdefault(place.passage, []).append(place)
        self.scored: dict[Passage, ScoredPassage | None] = dict.fromkeys(self._copies)
        self.characters = self.unread = sum(len(passage.text) for passage in self.scored)

    def unread_passages(self) -> list[Passage]:
        return [passage for passage, scored in self.scored.items() if scored is None]

    def add(self, passage: Passage, scored: ScoredPassage) -> None:
        self.scored[passage] = scored
        self.unread -= len(passage.text)

    def detections(self, sensitivity: Sensitivity) -> list[Detection]:
        """Rank what has been read so far."""
        threshold = self.detector.scorers.thresholds[sensitivity]
        return [detection for detection, _ in self.detections_over(threshold)]

    def detections_over(self, threshold: float) -> list[tuple[Detection, float]]:
        """Each detection whose log odds pass the threshold, with those log odds."""
        evidence, owners = self._evidence(self.scored)
        scorers, copies = self.detector.scorers, list(self._copies.values())
        odds = scorers.ranker.odds(evidence)
        found = [
            (self._detection(place, evidence[selected.records], selected), selected.log_odds)
            for selected in select(evidence, odds, threshold, scorers.thresholds["low"])
            for place in copies[owners[selected.records[0]]]
        ]
        return sorted(found, key=lambda each: (each[0].block, each[0].start))

    def explain(self, block: int, offset: int, sensitivity: Sensitivity) -> Explanation | None:
        """Say why the word at a place is flagged, or why not. None if no word stands there."""
        here = self._place_at(block, offset)
        if here < 0 or (place := self.places[here]).block != block:
            return None
        model, within = self.detector.model, offset - place.offset
        words = read_words(model.lexicon, [place.passage])
        found = np.flatnonzero((words.starts <= within) & (within < words.ends)).tolist()
        if not found:
            return None
        own = self.scored[place.passage] or _UNREAD
        is_suspect = bool(_covers(own.evidence, within).any())
        if not is_suspect:
            [own] = scored_passages(words, [own.evidence])
            edits = concatenated([own.evidence, examine(model, words, found[0])])
            own = own._replace(evidence=taken(edits, edits["first"].argsort(kind="stable")))
        evidence, owners = self._evidence(self.scored | {place.passage: own})
        is_own = owners == list(self._copies).index(place.passage)
        evidence = taken(evidence, is_own & _covers(evidence, within))
        detections = (each for each in self.detections(sensitivity) if each.block == block)
        detection = next((each for each in detections if each.start <= offset < each.end), None)
        return explain(self.detector, words, found[0], evidence, detection, is_suspect)

    def _evidence(self, scored: dict[Passage, ScoredPassage | None]) -> tuple[Evidence, Ids]:
        """A pasted paragraph counts once, or its copies would count as uses of its errors."""
        ordered = [each or _UNREAD for each in scored.values()]
        return document_evidence(self.detector.model, ordered, self.detector.support)

    def _detection(self, place: Place, records: Evidence, selected: Selected) -> Detection:
        best, lexicon = records[0], self.detector.model.lexicon
        start, end = int(best["start"]), int(best["end"])
        spellings = list(map(lexicon.spellings, records["replacement"].tolist()))
        suggestions = list(chain.from_iterable(spellings))
        if best["capitals"]:
            suggestions = ["".join(map(lexicon.capitalise, each)) for each in suggestions]
        sure = selected.log_odds > self.detector.scorers.thresholds["fix"]
        sure &= selected.confidence > _SURE and len(spellings[0]) == 1
        return Detection(
            place.block,
            place.offset + start,
            place.offset + end,
            tuple(suggestions),
            code_for(best, lexicon.id_of(lexicon.fold(place.passage.text[start:end]))),
            round(selected.confidence, 3),
            fixable=sure and not is_quoted(self._blocks[place.block], place.offset + start),
        )

    def _place_at(self, block: int, offset: int) -> int:
        def first(place: Place) -> tuple[int, int]:
            return place.block, place.offset + place.passage.first

        return bisect_right(self.places, (block, offset), key=first) - 1


def _covers(evidence: Evidence, offset: int) -> Flags:
    return np.asarray((evidence["start"] <= offset) & (offset < evidence["end"]))
