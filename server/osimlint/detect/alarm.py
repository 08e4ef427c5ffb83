"""What the detector reports. Importing this loads no model and no numpy."""

from dataclasses import dataclass
from typing import Literal, get_args

Sensitivity = Literal["low", "default", "high"]
Code = Literal["unrelated-word", "confused-word"]
SENSITIVITIES: tuple[Sensitivity, ...] = get_args(Sensitivity)
CODES: tuple[Code, ...] = get_args(Code)


@dataclass(frozen=True)
class Alarm:
    """A word that is probably a slip. `fixable` means sure enough to rewrite without asking."""

    block: int
    start: int
    end: int
    suggestions: tuple[str, ...]
    code: Code
    confidence: float
    fixable: bool


def describe(code: Code, word: str, suggestion: str) -> str:
    trouble = "unrelated" if code == "unrelated-word" else "out of place"
    return f"{word} looks {trouble}; did you mean {suggestion}?"
