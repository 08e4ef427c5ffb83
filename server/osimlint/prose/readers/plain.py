"""Plain text, hard-wrapped or not."""

import re
from pathlib import Path

from osimlint.prose.reading import Reading


def read(text: str, path: Path | None) -> Reading:
    reading = Reading(text)
    for line in re.finditer(r"[^\r\n]*(?:\r\n?|\n|$)", text):
        reading.copy(*line.span())
        if not line[0].strip() or len(line[0]) > 200:
            reading.end_block()
    reading.end_block()
    return reading
