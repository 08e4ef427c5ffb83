"""The errors stage: learns the error model from real corrections and tables of confusions."""

import math
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from rapidfuzz.distance import OSA
from torch import Tensor

from osimlint.lab.labelled import Item
from osimlint.lab.train.calibration.fitting import minimise
from osimlint.lexicon.error_model import ErrorTables, letter_edit
from osimlint.lexicon.error_types import ERROR_TYPE_ODDS, ErrorType, one_edit_type
from osimlint.lexicon.words import Lexicon

# Without corrections to learn from: slips drift towards common words.
WRITTEN_POWER, MEANT_POWER = 0.45, 0.5
_FOLDS = 4
_BASE_RATE = -14.0
_TYPE_DECAY = 1.0  # Holds the rates of kinds that few corrections show near the built-in odds.
_LETTER_PRIOR = 3  # In pairs, seen and expected.
_ONE_EDIT_TYPES = ErrorType.OTHER_ENDING  # The kinds before this one.


class Pairs(NamedTuple):
    """Every look-alike of every word in the table, by ids."""

    written: NDArray[np.intp]
    meant: NDArray[np.intp]
    error_types: NDArray[np.uint8]


def table_pairs(lexicon: Lexicon) -> Pairs:
    written = np.repeat(np.arange(lexicon.table_size), np.diff(lexicon.table_offsets))
    return Pairs(written, lexicon.table.ids.astype(np.intp), lexicon.table.error_types)


def prior_tables(error_type_power: float) -> ErrorTables:
    """With a power under 1, the loose kinds of slip are likelier."""
    error_types = _BASE_RATE + error_type_power * np.log(ERROR_TYPE_ODDS, dtype=np.float64)
    return ErrorTables(error_types.round(3).tolist(), WRITTEN_POWER, MEANT_POWER)


def learn_tables(prior: ErrorTables, lexicon: Lexicon, corrections: Sequence[Item]) -> ErrorTables:
    """`prior` brings a language's lists, and the rates to start from."""
    corrected = count_sources(lexicon, corrections)
    tables = replace(prior, corrected=corrected)
    if corrected:
        pairs = table_pairs(lexicon)
        seen = pair_values(lexicon, pairs, corrected) > 0
        tables = _with_rates(tables, lexicon, pairs, seen)
        tables = replace(tables, letters=_letter_factors(tables, lexicon, pairs, seen))
    return replace(tables, added=_added(tables, lexicon))


def fold_of(correction: Item) -> int:
    """By source, since one writer repeats a slip."""
    return zlib.crc32(correction.source.encode()) % _FOLDS


def count_sources(lexicon: Lexicon, corrections: Iterable[Item]) -> dict[str, dict[str, int]]:
    """A source counts once for a pair, since one writer repeats a slip."""
    distinct = {
        (
            lexicon.fold(item.blocks[error.block][error.start : error.end]),
            lexicon.fold(error.right),
            item.source,
        )
        for item in corrections
        for error in item.errors
    }
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for written, meant, _ in sorted(distinct):
        counts[written][meant] += 1
    return {written: dict(each) for written, each in counts.items()}


def pair_values(
    lexicon: Lexicon, pairs: Pairs, known: Mapping[str, Mapping[str, float]]
) -> NDArray[np.float32]:
    """What a mapping of words has for each pair, or 0."""
    values = np.zeros(len(pairs.written), np.float32)
    for word in known.keys() & lexicon.ids.keys():
        start, end = np.searchsorted(pairs.written, [lexicon.ids[word], lexicon.ids[word] + 1])
        others = pairs.meant[start:end].tolist()
        values[start:end] = [known[word].get(lexicon.words[each], 0) for each in others]
    return values


def _with_rates(
    tables: ErrorTables, lexicon: Lexicon, pairs: Pairs, seen: NDArray[np.bool_]
) -> ErrorTables:
    """A Poisson regression on whether a pair was seen at all, which no few pairs can dominate."""
    # Pairs with one error type and much the same counts are one cell, which makes this quick.
    steps = np.rint(2 * np.log1p(lexicon.counts)).astype(np.intp)
    keys = (
        (pairs.error_types.astype(np.intp) << 16) + (steps[pairs.written] << 8) + steps[pairs.meant]
    )
    cells = np.flatnonzero(sizes := np.bincount(keys))
    total, hits = (torch.from_numpy(each[cells]) for each in (sizes, np.bincount(keys, seen)))
    log_counts = torch.from_numpy(np.column_stack([cells >> 8 & 255, cells & 255]) / 2)
    types_of = torch.from_numpy(cells >> 16)
    start = torch.tensor(tables.error_types, dtype=torch.float64)
    changes, shift = torch.zeros_like(start), torch.zeros(1, dtype=torch.float64)
    powers = torch.tensor([tables.written_power, tables.meant_power], dtype=torch.float64)

    def loss() -> Tensor:
        rates = ((start + changes + shift)[types_of] + log_counts @ powers).clamp(max=20).exp()
        misfit = (total - hits) * rates - hits * (-(-rates).expm1() + 1e-300).log()
        return misfit.sum() + _TYPE_DECAY * changes.square().sum()

    minimise(loss, [changes, shift, powers])
    written, meant = powers.round(decimals=3).tolist()
    error_types = (start + changes + shift).round(decimals=3).tolist()
    return replace(tables, error_types=error_types, written_power=written, meant_power=meant)


def _letter_factors(
    tables: ErrorTables, lexicon: Lexicon, pairs: Pairs, seen: NDArray[np.bool_]
) -> dict[str, float]:
    """For each change of letters, the log of the pairs seen with it over those expected."""
    near = pairs.error_types < _ONE_EDIT_TYPES
    written, meant, error_types = (each[near] for each in pairs)
    rates = np.exp(tables.log_rates(error_types, lexicon.counts[written], lexicon.counts[meant]))
    observed: dict[str, float] = defaultdict(lambda: _LETTER_PRIOR)
    expected: dict[str, float] = defaultdict(lambda: _LETTER_PRIOR)
    rows = zip(written.tolist(), meant.tolist(), rates.tolist(), seen[near].tolist(), strict=True)
    for word, other, rate, is_seen in rows:
        edit = letter_edit(lexicon.words[word], lexicon.words[other])
        observed[edit] += is_seen
        expected[edit] -= math.expm1(-rate)
    factors = {edit: round(math.log(observed[edit] / expected[edit]), 2) for edit in observed}
    return {edit: factor for edit, factor in factors.items() if abs(factor) >= 0.1}


def _added(tables: ErrorTables, lexicon: Lexicon) -> dict[str, dict[str, int]]:
    """Only listed pairs. The corrected ones that the table lacks are often two dialects'."""
    pairs = {(word, other) for word, others in tables.listed.items() for other in others}
    added: dict[str, dict[str, int]] = defaultdict(dict)
    for word, other in sorted(pairs):
        is_pair = word in lexicon.ids and 0 <= lexicon.id_of(other) < lexicon.table_size
        if is_pair and lexicon.ids[other] not in lexicon.entry_lookalikes(word).ids:
            is_near = OSA.distance(word, other) == 1
            added[word][other] = int(
                one_edit_type(word, other) if is_near else ErrorType.CLOSE_SHAPE
            )
    return dict(added)
