"""The error model: how readily writers put one word or phrase in place of another."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from osimlint.lexicon.error_types import shared_start
from osimlint.lexicon.words import UNKNOWN, Lexicon

FILE = "error-model.json"
# The shape of the gamma prior on a pair's rate. It is small since a few pairs take most errors.
_PAIR_PRIOR = 0.15
_LISTED_SOURCES = 0.5  # What being in a table of confusions is worth.
_KEPT_CONFUSIONS = 2


@dataclass(frozen=True)
class ErrorTables:
    """What training learned. Pairs map what is written to what was meant, both folded.

    A pair's rate is a log-linear model of its error type and its words' counts, times a factor for
    its letters, updated by the number of sources in which it was corrected.
    """

    error_types: list[float]
    written_power: float
    meant_power: float
    letters: dict[str, float] = field(default_factory=dict)
    corrected: dict[str, dict[str, int]] = field(default_factory=dict)
    listed: dict[str, list[str]] = field(default_factory=dict)
    added: dict[str, dict[str, int]] = field(default_factory=dict)
    """The listed pairs that the lexicon does not have as look-alikes, with their error types."""
    phrases: dict[str, str] = field(default_factory=dict)
    compounds: list[str] = field(default_factory=list)
    """Two words that may as well be written as one."""
    repeatable: list[str] = field(default_factory=list)
    """The words that grammar itself doubles."""
    spacing: bool = False
    """Whether split, joined and doubled words are known errors."""

    @classmethod
    def load(cls, folder: Path) -> ErrorTables:
        return cls(**json.loads((folder / FILE).read_bytes()))

    def save(self, folder: Path) -> None:
        text = json.dumps(asdict(self), ensure_ascii=False, sort_keys=True)
        (folder / FILE).write_bytes(f"{text}\n".encode())

    def log_rates(
        self, error_types: NDArray[Any], written: NDArray[Any], meant: NDArray[Any]
    ) -> NDArray[Any]:
        """The log of how many sources would correct each pair, given its two words' counts."""
        counts = self.written_power * np.log1p(written) + self.meant_power * np.log1p(meant)
        return np.asarray(np.take(self.error_types, error_types) + counts)


class PairCounts(NamedTuple):
    sources: int
    reverse_sources: int
    word_sources: int
    """For the word as written, whatever was meant."""
    listed: bool


class ErrorModel:
    def __init__(self, tables: ErrorTables, lexicon: Lexicon) -> None:
        self.tables = tables
        self.compounds = frozenset(tables.compounds)
        self.phrases = index_phrases(tables.phrases)
        self._totals = {word: sum(each.values()) for word, each in tables.corrected.items()}
        self.known: dict[str, dict[str, float]] = {
            word: dict(each) for word, each in tables.corrected.items()
        }
        """What each word is known to stand for, with a weight in sources."""
        for word, others in tables.listed.items():
            weights = self.known.setdefault(word, {})
            weights |= {other: weights.get(other, 0) + _LISTED_SOURCES for other in others}
        # With a last row for unknown words.
        self.likeliest = np.full((len(lexicon.words) + 1, _KEPT_CONFUSIONS), UNKNOWN, np.int32)
        self.likeliest_weights = np.zeros(self.likeliest.shape, np.float32)
        for word in self.known.keys() & lexicon.ids.keys():
            weights = self.known[word]
            best = sorted(filter(lexicon.ids.__contains__, weights), key=lambda x: -weights[x])
            for column, other in enumerate(best[:_KEPT_CONFUSIONS]):
                self.likeliest[lexicon.ids[word], column] = lexicon.ids[other]
                self.likeliest_weights[lexicon.ids[word], column] = weights[other]

    def counts(self, written: str, meant: str) -> PairCounts:
        corrected = self.tables.corrected
        return PairCounts(
            corrected.get(written, {}).get(meant, 0),
            corrected.get(meant, {}).get(written, 0),
            self._totals.get(written, 0),
            meant in self.tables.listed.get(written, ()),
        )

    def weight(self, written: str, meant: str) -> float:
        """In sources, or 0 if the pair is no known confusion."""
        return self.known.get(written, {}).get(meant, 0)

    def letter_factor(self, written: str, meant: str) -> float:
        return self.tables.letters.get(letter_edit(written, meant), 0)


def updated_log_rates(log_rates: NDArray[Any], sources: ArrayLike) -> NDArray[Any]:
    """The posterior mean, once it is known how many sources did correct each pair."""
    factors = (np.asarray(sources) + _PAIR_PRIOR) / (np.exp(log_rates) + _PAIR_PRIOR)
    return np.asarray(log_rates + np.log(factors))


def letter_edit(written: str, meant: str) -> str:
    """The letters that differ, such as "a>e", with ^ or $ if they start or end the word."""
    head = shared_start(written, meant)
    written, meant = written[head:], meant[head:]
    tail = shared_start(written[::-1], meant[::-1])
    edit = f"{meant[: len(meant) - tail]}>{written[: len(written) - tail]}"
    return "^" * (not head) + edit + "$" * (not tail)


Phrases = dict[str, list[tuple[list[str], str]]]


def index_phrases(phrases: dict[str, str]) -> Phrases:
    """By their first word: each phrase's words and its replacement, the longest first."""
    index: Phrases = {}
    for phrase in sorted(phrases, key=len, reverse=True):
        words = phrase.lower().replace("-", " ").split()
        index.setdefault(words[0], []).append((words, phrases[phrase]))
    return index
