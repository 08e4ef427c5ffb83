"""How far a model goes with a word before it gives up on it: its trade of time against misses."""

import json
from pathlib import Path
from typing import NamedTuple

_FILE = "effort.json"


class Effort(NamedTuple):
    """Bars are log odds at the error rate of training, a hundred times that of real text."""

    glance_bar: float = -4.4
    """On the gate alone."""
    search_cost: float = 1.1
    """Added to that bar for a word whose look-alikes take a search."""
    gate_bar: float = -1.0
    doubt_bar: float = -2.5
    hint_weight: float = 0.6
    """How far topic and collocations help a word over those last two."""
    looks_rate: float = 20.0
    """Masked looks per 10,000 clean words."""
    look_before: int = 16
    look_after: int = 12
    """Pieces of context for a masked look."""
    term_weight: float = 0.0
    """How far the bar rises with the log of a word's other uses. A looker knows no jargon."""

    @classmethod
    def load(cls, folder: Path) -> "Effort":
        file = folder / _FILE
        return cls(**json.loads(file.read_bytes())) if file.exists() else cls()

    def save(self, folder: Path) -> None:
        (folder / _FILE).write_text(json.dumps(self._asdict(), indent=1) + "\n", encoding="utf-8")
