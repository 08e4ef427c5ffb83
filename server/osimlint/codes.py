"""The kinds of finding and the sensitivities, as the configuration and the reports name them."""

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


def describe(code: Code, word: str, suggestion: str) -> str:
    return f"{word} {_TROUBLES[code]}; did you mean {suggestion}?"
