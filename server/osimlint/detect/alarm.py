"""What the detector reports. Importing this loads no model and no numpy."""

from dataclasses import dataclass
from typing import Literal, get_args

Sensitivity = Literal["low", "default", "high"]
Code = Literal[
    "unrelated-word",
    "confused-word",
    "split-word",
    "joined-words",
    "doubled-word",
    "misheard-phrase",
    "listed-confusion",
]
SENSITIVITIES: tuple[Sensitivity, ...] = get_args(Sensitivity)
LISTED: Code = "listed-confusion"
"""From a project's own list, not from the detector."""
CODES: tuple[Code, ...] = get_args(Code)
_TROUBLES: dict[Code, str] = {
    "unrelated-word": "looks unrelated",
    "confused-word": "looks out of place",
    "split-word": "looks like one word",
    "joined-words": "looks like two words",
    "doubled-word": "looks like a doubled word",
    "misheard-phrase": "looks misheard",
    "listed-confusion": "is listed as a confusion",
}


@dataclass(frozen=True)
class Alarm:
    """A span that is probably a slip. `fixable` means sure enough to rewrite without asking."""

    block: int
    start: int
    end: int
    suggestions: tuple[str, ...]
    code: Code
    confidence: float
    fixable: bool


def describe(code: Code, word: str, suggestion: str) -> str:
    return f"{word} {_TROUBLES[code]}; did you mean {suggestion}?"
