"""Draws slips from the error model: which words get swapped, and for what."""

import random

import numpy as np

from osimlint.detect.words import Case, Words
from osimlint.lab.train.errors.learning import pair_values, table_pairs
from osimlint.lexicon.error_model import ErrorModel, updated_log_rates
from osimlint.lexicon.words import Lexicon

_PRACTICE_POWER = -0.1  # Rarer words need more errors each to be learned at all.
_HABITUAL_SHARE = 0.4  # Of texts, in which a word is wrong every time or never.
_NAME_RATE = 0.3  # Context seldom shows that a name is wrong, so most such errors teach nothing.
_DRAWS = 6
_FORM_POWER = 0.7
_HIGHEST_RATE = 4  # Times the average: a word that is mostly wrong in training is always flagged.


class Injector:
    def __init__(self, lexicon: Lexicon, errors: ErrorModel) -> None:
        self._lexicon = lexicon
        size, pairs = lexicon.table_size, table_pairs(lexicon)
        counts = lexicon.counts[:size].astype(np.float64)
        rates = errors.tables.log_rates(
            pairs.error_types, counts[pairs.written], counts[pairs.meant]
        )
        if errors.known:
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

    def swaps(self, words: Words, rate: float, rng: random.Random) -> dict[int, str]:
        """Look-alikes for about `rate` of the words, by the replaced word's number."""
        is_habitual = rng.random() < _HABITUAL_SHARE
        swaps: dict[int, str] = {}
        choices: dict[str, str | None] = {}
        for at in np.flatnonzero(words.readable).tolist():
            meant, word_id = words.folded[at], words.ids[at]
            if not (is_habitual and meant in choices):
                chance = rate * self.proneness(word_id)
                chance *= _NAME_RATE if words.cases[at] == Case.NAME else 1
                choices[meant] = self.draw(meant, word_id, rng) if rng.random() < chance else None
            if choice := choices[meant]:
                swaps[at] = choice
        return swaps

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
