"""Markdown."""

from pathlib import Path
from typing import Any

import pyromark

from osimlint.prose.reading import Reading


def read(text: str, path: Path | None) -> Reading:
    reading = Reading(text)
    offsets = [index for index, letter in enumerate(text) for _ in letter.encode()] + [len(text)]
    options = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_YAML_STYLE_METADATA_BLOCKS
    hidden = False
    event: Any
    for event, span in pyromark.events_with_range(text, options=options):
        start, end = offsets[span["start"]], offsets[span["end"]]
        kind, value = (event, "") if isinstance(event, str) else next(iter(event.items()))
        if kind in ("Start", "End"):
            tag = value if isinstance(value, str) else next(iter(value))
            hidden = kind == "Start" and tag in ("CodeBlock", "MetadataBlock")
            if tag not in ("Emphasis", "Strong", "Link"):
                reading.end_block()
        elif kind == "Text" and not hidden:
            reading.put(value, start, end)
        elif kind == "Code":
            reading.context(value, start, end)
        elif kind in ("Html", "InlineHtml"):
            reading.comment(start, end)
        elif kind in ("SoftBreak", "HardBreak"):
            reading.put(" ", start, end)
    return reading
