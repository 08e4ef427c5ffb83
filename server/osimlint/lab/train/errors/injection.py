"""Draws slips from the error model: which words get swapped, and for what."""

import random
from dataclasses import dataclass

import numpy as np

from osimlint.lab.train.errors.learning import pair_values, table_pairs
from osimlint.lexicon.error_model import ErrorModel, updated_log_rates
from osimlint.lexicon.words import Lexicon
from osimlint.prose.words import Word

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


class Injector:
    def __init__(self, lexicon: Lexicon, errors: ErrorModel) -> None:
        self._lexicon = lexicon
        size, pairs = lexicon.table_size, table_pairs(lexicon)
        counts = lexicon.counts[:size].astype(np.float64)
        rates = errors.tables.log_rates(
            pairs.error_types, counts[pairs.written], counts[pairs.meant]
        )
        if errors.tables.corrected:
            rates = updated_log_rates(rates, pair_values(lexicon, pairs, errors.known))
        order = np.argsort(pairs.meant, kind="stable")
        self._written = pairs.written[order]
        self._cumulative = np.concatenate([[0], np.cumsum(np.exp(rates[order]))])
        self._bounds = np.searchsorted(pairs.meant[order], np.arange(size + 1))
        proneness = np.diff(self._cumulative[self._bounds]) / counts
        # The root gives words with only loose look-alikes a fair share.
        proneness = proneness**0.55 * counts**_PRACTICE_POWER
        self._proneness = np.minimum(
            proneness / np.average(proneness, weights=counts), _HIGHEST_RATE
        )

    def proneness(self, word_id: int) -> float:
        """How often the word goes wrong, where the average word has 1."""
        return float(self._proneness[word_id]) if 0 <= word_id < len(self._proneness) else 0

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
            if word.is_common and not (is_habitual and meant in choices):
                goes_wrong = rng.random() < rate * self.proneness(word_id)
                choices[meant] = self.draw(meant, word_id, rng) if goes_wrong else None
            if word.is_common and (choice := choices[meant]):
                written = lexicon.match_case(choice, word.text)
                parts += [text[done : word.start], written]
                swaps.append(Swap(word.start + shift, meant))
                done, shift = word.end, shift + len(written) - len(word.text)
        return "".join(parts) + text[done:], swaps

    def draw(self, meant: str, word_id: int, rng: random.Random) -> str | None:
        """Where ids are stems, the draw knows nothing of how usual each is with this ending."""
        lexicon, forms, weights = self._lexicon, [], []
        for other in (self._draw_id(word_id, rng) for _ in range(_DRAWS)):
            if form := lexicon.respell(meant, other):
                forms.append(form)
                weights.append((lexicon.count_of(form) / lexicon.counts[other]) ** _FORM_POWER)
        if not any(weights):
            return None
        [form] = rng.choices(forms, weights)
        return None if lexicon.index_of(form, meant) is None else form

    def _draw_id(self, meant: int, rng: random.Random) -> int:
        start, end = self._bounds[meant : meant + 2]
        point = rng.uniform(self._cumulative[start], self._cumulative[end])
        return int(self._written[start + np.searchsorted(self._cumulative[start + 1 : end], point)])
