"""One document on its way through the detector."""

import heapq
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from osimlint.detect.alarm import Alarm, Sensitivity
from osimlint.detect.decision import Decision
from osimlint.detect.document import document_evidence
from osimlint.detect.evidence import NO_EVIDENCE, Reading
from osimlint.detect.explanation import Explanation, explain
from osimlint.detect.reader import Reader, in_runs
from osimlint.detect.suspects import Inspection
from osimlint.detect.verdicts import code_for, verdicts
from osimlint.model.model import Model
from osimlint.prose.passages import Passage
from osimlint.prose.words import is_quoted

_SURE = 0.99
_UNREAD = Reading(np.zeros(0, np.int32), np.zeros(0, np.bool_), NO_EVIDENCE, np.zeros(0, np.int32))


class Place(NamedTuple):
    block: int
    offset: int
    passage: Passage


class Scan:
    def __init__(
        self,
        model: Model,
        decision: Decision,
        reader: Reader,
        blocks: Sequence[str],
        places: list[Place],
    ) -> None:
        self._model = model
        self._decision = decision
        self._reader = reader
        self._blocks = blocks
        self._places = places
        self._readings = reader.recall(place.passage for place in places)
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
        """Judge what has been read so far."""
        return [alarm for alarm, _ in self.alarms_over(self._decision.bars[sensitivity])]

    def alarms_over(self, bar: float) -> Iterator[tuple[Alarm, float]]:
        """Yield each alarm that is stronger than `bar`, with its strength."""
        evidence, owners = document_evidence(self._model, self._ordered_readings())
        lexicon, bars = self._model.lexicon, self._decision.bars
        odds = self._decision.judge.odds(evidence)
        for verdict in verdicts(evidence, odds, bar, bars["low"]):
            best, place = evidence[verdict.records[0]], self._places[owners[verdict.records[0]]]
            start, end = int(best["start"]), int(best["end"])
            word = place.passage.text[start:end]
            sure = verdict.strength > bars["fix"] and verdict.confidence > _SURE
            alarm = Alarm(
                place.block,
                place.offset + start,
                place.offset + end,
                tuple(self._model.spell(word, evidence[each]) for each in verdict.records),
                code_for(best, lexicon.id_of(lexicon.fold(word))),
                round(verdict.confidence, 3),
                fixable=sure and not is_quoted(self._blocks[place.block], place.offset + start),
            )
            yield alarm, verdict.strength

    def explain(self, block: int, offset: int, sensitivity: Sensitivity) -> Explanation | None:
        """Say why the word at a place is flagged, or why not. None if no word stands there."""
        here = self._place_at(block, offset)
        if here < 0 or (place := self._places[here]).block != block:
            return None
        inspection = Inspection(self._model, place.passage)
        spans = [range(word.start, word.end) for word in inspection.words]
        index = next((at for at, span in enumerate(spans) if offset - place.offset in span), None)
        if index is None:
            return None
        readings = self._ordered_readings()
        evidence = readings[here].evidence
        suspect = index in evidence["index"]
        if not suspect and not inspection.why_unchecked(index):
            inspection.look(examined := inspection.examine(index))
            readings[here] = inspection.reading(np.concatenate([evidence, examined]))
        evidence, owners = document_evidence(self._model, readings)
        evidence = evidence[(owners == here) & (evidence["start"] == spans[index].start)]
        start = place.offset + spans[index].start
        alarm = next(
            (
                each
                for each in self.alarms(sensitivity)
                if (each.block, each.start) == (block, start)
            ),
            None,
        )
        return explain(self._model, self._decision, inspection, index, evidence, alarm, suspect)

    def _ordered_readings(self) -> list[Reading]:
        return [self._readings[place.passage] or _UNREAD for place in self._places]

    def _place_at(self, block: int, offset: int) -> int:
        def first(place: Place) -> tuple[int, int]:
            return place.block, place.offset + place.passage.first

        return bisect_right(self._places, (block, offset), key=first) - 1
