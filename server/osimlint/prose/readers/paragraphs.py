"""The text of a word processor's document, which has one paragraph a line."""

from pathlib import Path

from osimlint.prose.lines import line_spans
from osimlint.prose.readers.plain import without_directive
from osimlint.prose.reading import Reading


def read(text: str, path: Path | None) -> Reading:
    reading = Reading(text)
    for line in line_spans(text):
        reading.copy(*without_directive(reading, line))
        reading.end_block()
    return reading
