"""One document on its way through the detector."""

import heapq
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from osimlint.codes import Sensitivity
from osimlint.detect.alarm import Alarm
from osimlint.detect.document import document_evidence
from osimlint.detect.evidence import NO_EVIDENCE, Evidence, Reading, as_readings, joined, taken
from osimlint.detect.explanation import Explanation, examine, explain
from osimlint.detect.loading import Loaded
from osimlint.detect.reader import Reader, in_runs
from osimlint.detect.verdicts import Verdict, code_for, verdicts
from osimlint.detect.words import Flags, Ids, read_words
from osimlint.prose.passages import Passage
from osimlint.prose.words import is_quoted

_SURE = 0.98
_UNREAD = Reading(np.zeros(0, np.int32), np.zeros(0, np.bool_), NO_EVIDENCE)


class Place(NamedTuple):
    block: int
    offset: int
    passage: Passage


class Scan:
    def __init__(
        self, loaded: Loaded, reader: Reader, blocks: Sequence[str], places: list[Place]
    ) -> None:
        self._loaded = loaded
        self._reader = reader
        self._blocks = blocks
        self._places = places
        self._copies: dict[Passage, list[Place]] = {}
        for place in places:
            self._copies.setdefault(place.passage, []).append(place)
        self._readings = reader.recall(self._copies)
        self.characters = sum(len(passage.text) for passage in self._readings)
        self.unread = sum(len(passage.text) for passage in self.unread_passages())

    def unread_passages(self) -> list[Passage]:
        return [passage for passage, reading in self._readings.items() if reading is None]

    def add(self, passage: Passage, reading: Reading) -> None:
        self._readings[passage] = reading
        self._reader.remember(passage, reading)
        self.unread -= len(passage.text)

    def advance(self, block: int, offset: int, characters: int) -> None:
        """Read about that many unread characters, the nearest to a place first."""
        here = self._place_at(block, offset)
        unread = [
            (abs(at - here), place.passage)
            for at, place in enumerate(self._places)
            if self._readings[place.passage] is None
        ]
        heapq.heapify(unread)
        chosen: dict[Passage, None] = {}
        while unread and characters > 0:
            if (passage := heapq.heappop(unread)[1]) not in chosen:
                chosen[passage] = None
                characters -= len(passage.text)
        started = list(map(self._reader.start, in_runs(chosen, self._reader.slots)))
        readings = (reading for each in started for reading in each.result())
        for passage, reading in zip(chosen, readings, strict=True):
            self.add(passage, reading)

    def alarms(self, sensitivity: Sensitivity) -> list[Alarm]:
        """Rank what has been read so far."""
        threshold = self._loaded.scorers.thresholds[sensitivity]
        return [alarm for alarm, _ in self.alarms_over(threshold)]

    def alarms_over(self, threshold: float) -> list[tuple[Alarm, float]]:
        """Each alarm whose log odds pass the threshold, with those log odds."""
        evidence, owners = self._evidence(self._readings)
        scorers, copies = self._loaded.scorers, list(self._copies.values())
        odds = scorers.ranker.odds(evidence)
        found = [
            (self._alarm(place, evidence[verdict.records], verdict), verdict.strength)
            for verdict in verdicts(evidence, odds, threshold, scorers.thresholds["low"])
            for place in copies[owners[verdict.records[0]]]
        ]
        return sorted(found, key=lambda each: (each[0].block, each[0].start))

    def explain(self, block: int, offset: int, sensitivity: Sensitivity) -> Explanation | None:
        """Say why the word at a place is flagged, or why not. None if no word stands there."""
        here = self._place_at(block, offset)
        if here < 0 or (place := self._places[here]).block != block:
            return None
        model, within = self._loaded.model, offset - place.offset
        words = read_words(model.lexicon, [place.passage])
        found = np.flatnonzero((words.starts <= within) & (within < words.ends)).tolist()
        if not found:
            return None
        reading = self._readings[place.passage] or _UNREAD
        is_suspect = bool(_covers(reading.evidence, within).any())
        if not is_suspect:
            [reading] = as_readings(words, [reading.evidence])
            edits = joined([reading.evidence, examine(model, words, found[0])])
            reading = reading._replace(evidence=taken(edits, edits["first"].argsort(kind="stable")))
        evidence, owners = self._evidence(self._readings | {place.passage: reading})
        is_own = owners == list(self._copies).index(place.passage)
        evidence = taken(evidence, is_own & _covers(evidence, within))
        alarms = (each for each in self.alarms(sensitivity) if each.block == block)
        alarm = next((each for each in alarms if each.start <= offset < each.end), None)
        return explain(self._loaded, words, found[0], evidence, alarm, is_suspect)

    def _evidence(self, readings: dict[Passage, Reading | None]) -> tuple[Evidence, Ids]:
        """A pasted paragraph counts once, or its copies would vouch for each other."""
        ordered = [each or _UNREAD for each in readings.values()]
        return document_evidence(self._loaded.model, ordered, self._loaded.support)

    def _alarm(self, place: Place, records: Evidence, verdict: Verdict) -> Alarm:
        best, lexicon = records[0], self._loaded.model.lexicon
        start, end = int(best["start"]), int(best["end"])
        suggestions = records["replacement"].tolist()
        if best["capitals"]:
            suggestions = ["".join(map(lexicon.capitalise, each)) for each in suggestions]
        sure = verdict.strength > self._loaded.scorers.thresholds["fix"]
        sure &= verdict.confidence > _SURE
        return Alarm(
            place.block,
            place.offset + start,
            place.offset + end,
            tuple(suggestions),
            code_for(best, lexicon.id_of(lexicon.fold(place.passage.text[start:end]))),
            round(verdict.confidence, 3),
            fixable=sure and not is_quoted(self._blocks[place.block], place.offset + start),
        )

    def _place_at(self, block: int, offset: int) -> int:
        def first(place: Place) -> tuple[int, int]:
            return place.block, place.offset + place.passage.first

        return bisect_right(self._places, (block, offset), key=first) - 1


def _covers(evidence: Evidence, offset: int) -> Flags:
    return np.asarray((evidence["start"] <= offset) & (offset < evidence["end"]))
