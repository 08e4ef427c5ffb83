"""What the detector asks of a language model."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Tokens = tuple[int, ...]
REMEMBERED = 256  # Answers. An edit leaves most suspects of its passage with the context they had.


class LanguageModel(Protocol):
    def log_likelihoods(
        self, before: str, alternatives: Sequence[str], after: str
    ) -> NDArray[np.float64]:
        """A row for each alternative: two parts of its log probability between the two texts.

        The first is what the model sees first. Their sum compares the alternatives.
        """
        ...
