"""A set of spans, which may overlap."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate

from osimlint.prose.excerpt import Span


class Spans:
    def __init__(self, spans: Iterable[Span]) -> None:
        ordered = sorted(spans)
        self._starts = [start for start, _ in ordered]
        # A running maximum, so that the last span to start before an offset decides.
        self._ends = list(accumulate((end for _, end in ordered), max))

    def overlap(self, start: int, end: int) -> bool:
        started = bisect_left(self._starts, end)
        return started > 0 and start < self._ends[started - 1]
