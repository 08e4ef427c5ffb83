"""The small fitted models that turn features into log odds, and their thresholds."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from osimlint.detect.evidence import Evidence

Odds = NDArray[np.float64]
FILE = "scorers.json"


def columns(evidence: Evidence, names: Sequence[str]) -> Odds:
    return np.stack([evidence[name] for name in names], axis=1, dtype=np.float64)


@dataclass(frozen=True)
class Scorer:
    """A linear model with a few hidden units beside it, and a bias for each error type."""

    inputs: list[str]
    linear: Odds
    hidden: Odds
    hidden_bias: Odds
    output: Odds
    biases: Odds

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Scorer:
        arrays = {name: np.array(value) for name, value in fields.items() if name != "inputs"}
        return cls(fields["inputs"], **arrays)

    def score(self, values: Odds, error_types: NDArray[np.integer] | int = 0) -> Odds:
        hidden = np.tanh(values @ self.hidden + self.hidden_bias)
        return np.asarray(values @ self.linear + hidden @ self.output + self.biases[error_types])

    def odds(self, evidence: Evidence) -> Odds:
        """The log odds, against the text as written, that each edit gives what was meant."""
        scores = self.score(columns(evidence, self.inputs), evidence["error_type"])
        return np.asarray(scores - evidence["support"])


@dataclass(frozen=True)
class Scorers:
    """`early_exit` scores words, `first_stage` edits in a passage, and `ranker` in a document.

    There is a threshold for each of the first two, for each sensitivity and for automatic fixes.
    """

    early_exit: Scorer
    first_stage: Scorer
    ranker: Scorer
    thresholds: dict[str, float]

    @classmethod
    def load(cls, folder: Path) -> Scorers:
        fields = json.loads((folder / FILE).read_bytes())
        thresholds = fields.pop("thresholds")
        return cls(
            **{name: Scorer.from_json(each) for name, each in fields.items()}, thresholds=thresholds
        )

    def save(self, folder: Path) -> None:
        text = json.dumps(asdict(self), default=lambda array: array.round(5).tolist())
        (folder / FILE).write_bytes(f"{text}\n".encode())
