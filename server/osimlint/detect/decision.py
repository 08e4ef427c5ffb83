"""The small fitted models that turn evidence into log odds, and the bars that these must clear."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from osimlint.detect.evidence import Evidence, suspect_numbers

Odds = NDArray[np.float64]
FILE = "decision.json"
_MOST_LOOKS = 3
_LOOK_WITHIN = 3.0  # A look-alike this far behind the best one seldom overtakes it.


def columns(evidence: Evidence, names: list[str]) -> Odds:
    return np.stack([evidence[name] for name in names], axis=1, dtype=np.float64)


@dataclass(frozen=True)
class Scorer:
    """A linear model with a few hidden units beside it, and an offset for each kind of slip."""

    inputs: list[str]
    linear: Odds
    hidden: Odds
    hidden_bias: Odds
    output: Odds
    slips: Odds

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Scorer":
        arrays = {name: np.array(value) for name, value in fields.items() if name != "inputs"}
        return cls(fields["inputs"], **arrays)

    def odds(self, evidence: Evidence) -> Odds:
        """The log odds, against the word as written, that each look-alike is what was meant."""
        values = columns(evidence, self.inputs)
        hidden = np.tanh(values @ self.hidden + self.hidden_bias)
        offsets = self.slips[evidence["slip"]] + evidence["offset"]
        return np.asarray(values @ self.linear + hidden @ self.output + offsets)


@dataclass(frozen=True)
class Decision:
    """`screen` picks what is worth a masked look, from one passage's evidence; `judge` decides.

    `bars` has one entry for the screen, one for each sensitivity and one for automatic fixes.
    """

    screen: Scorer
    judge: Scorer
    bars: dict[str, float]

    @classmethod
    def load(cls, folder: Path) -> "Decision":
        fields = json.loads((folder / FILE).read_bytes())
        screen, judge = (Scorer.from_json(fields[name]) for name in ("screen", "judge"))
        return cls(screen, judge, fields["bars"])


def screened(evidence: Evidence, screen: Scorer, bar: float) -> Evidence:
    """The leading look-alikes of the suspects whose best one clears the bar."""
    odds, suspects = screen.odds(evidence), suspect_numbers(evidence)
    order = np.lexsort((-odds, suspects))
    firsts = np.searchsorted(suspects, suspects)
    best = odds[order][firsts]
    leading = (np.arange(len(order)) - firsts < _MOST_LOOKS) & (odds[order] > best - _LOOK_WITHIN)
    return evidence[order[leading & (best > bar)]]


def shares(odds: Odds, suspects: NDArray[np.intp]) -> Odds:
    """Each look-alike's probability, against its rivals and the word as written."""
    weights = np.exp(odds)
    return np.asarray(weights / (1 + np.bincount(suspects, weights)[suspects]))
