"""Makes the errors that training learns from: which words get swapped, and for what."""

import random
from dataclasses import dataclass

import numpy as np

from osimlint.lexicon.slips import SLIP_ODDS
from osimlint.lexicon.words import Lexicon
from osimlint.prose.words import Word

# Slips drift towards common words, and common words would otherwise get all the practice.
WRITTEN_COUNT_POWER = 0.45
MEANT_COUNT_POWER = -0.5
_PRACTICE_POWER = -0.1  # Rarer words need more errors each to be learned at all.
_HABITUAL_SHARE = 0.4  # Of texts, in which a word is wrong every time or never.
_DRAWS = 6
_FORM_POWER = 0.7
_HIGHEST_RATE = 4  # Times the average: a word that is mostly wrong in training is always flagged.


@dataclass(frozen=True)
class Swap:
    """A look-alike that now stands at `start`, where `meant` belongs."""

    start: int
    meant: str


class ErrorModel:
    def __init__(self, lexicon: Lexicon, slip_power: float) -> None:
        self._lexicon = lexicon
        size = lexicon.table_size
        counts = lexicon.counts[:size].astype(np.float64)
        written = np.repeat(np.arange(size), np.diff(lexicon.table_offsets))
        order = np.argsort(lexicon.table.ids, kind="stable")
        meant, self._written = lexicon.table.ids[order], written[order]
        odds = SLIP_ODDS[lexicon.table.slips[order]] ** slip_power
        odds = odds * counts[self._written] ** WRITTEN_COUNT_POWER
        self._cumulative = np.concatenate([[0], np.cumsum(odds)])
        self._bounds = np.searchsorted(meant, np.arange(size + 1))
        proneness = np.diff(self._cumulative[self._bounds]) * counts**MEANT_COUNT_POWER
        # The root gives words with only loose look-alikes a fair share.
        proneness = proneness**0.55 * counts**_PRACTICE_POWER
        self._proneness = np.minimum(
            proneness / np.average(proneness, weights=counts), _HIGHEST_RATE
        )

    def corrupt(
        self, text: str, words: list[Word], rate: float, rng: random.Random
    ) -> tuple[str, list[Swap]]:
        """Swap about `rate` of the words of `text` for look-alikes."""
        parts, swaps, done, shift = [], [], 0, 0
        is_habitual = rng.random() < _HABITUAL_SHARE
        lexicon = self._lexicon
        choices: dict[str, str | None] = {}
        for word in words:
            word_id = lexicon.id_of(meant := lexicon.fold(word.text))
            if not (0 <= word_id < lexicon.table_size and word.is_common):
                continue
            if not (is_habitual and meant in choices):
                slips = rng.random() < rate * self._proneness[word_id]
                choices[meant] = self._slip(meant, word_id, rng) if slips else None
            if choice := choices[meant]:
                written = lexicon.match_case(choice, word.text)
                parts += [text[done : word.start], written]
                swaps.append(Swap(word.start + shift, meant))
                done, shift = word.end, shift + len(written) - len(word.text)
        return "".join(parts) + text[done:], swaps

    def _slip(self, meant: str, word_id: int, rng: random.Random) -> str | None:
        """Where ids are stems, the draw knows nothing of how usual each is with this ending."""
        lexicon, forms, weights = self._lexicon, [], []
        for other in (self._draw(word_id, rng) for _ in range(_DRAWS)):
            if form := lexicon.respell(meant, other):
                forms.append(form)
                weights.append((lexicon.count_of(form) / lexicon.counts[other]) ** _FORM_POWER)
        if not any(weights):
            return None
        [form] = rng.choices(forms, weights)
        return None if lexicon.option_for(form, meant) is None else form

    def _draw(self, meant: int, rng: random.Random) -> int:
        start, end = self._bounds[meant : meant + 2]
        point = rng.uniform(self._cumulative[start], self._cumulative[end])
        return int(self._written[start + np.searchsorted(self._cumulative[start + 1 : end], point)])
