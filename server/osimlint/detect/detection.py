"""What the detector reports. Importing this loads no model and no numpy."""

from dataclasses import dataclass

from osimlint.codes import Code


@dataclass(frozen=True)
class Detection:
    """A span that is probably a slip. `fixable` means sure enough to rewrite without asking."""

    block: int
    start: int
    end: int
    suggestions: tuple[str, ...]
    code: Code
    confidence: float
    fixable: bool
