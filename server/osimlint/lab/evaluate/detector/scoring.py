"""Turns any tool's flags on a labelled set into errors fixed and false alarms."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from osimlint.lab.labelled import Item, LabelledSet


class Flag(NamedTuple):
    block: int
    start: int
    end: int
    suggestion: str


Flagger = Callable[[Item], Sequence[Flag]]


@dataclass(frozen=True)
class Figures:
    """Errors fixed and traps flagged are shares; false alarms are per 10,000 words."""

    fixed: dict[str, float]
    fixed_by_source: dict[str, float]
    false_alarms: dict[str, float]
    traps_flagged: float | None


def all_items(labelled: LabelledSet) -> list[Item]:
    return [*labelled.errors, *labelled.traps, *labelled.clean, *labelled.lone_paragraphs]


def score(labelled: LabelledSet, flagger: Flagger, fold: Callable[[str], str]) -> Figures:
    """An error is fixed if a flag's first suggestion gives the corrected text."""
    by_kind: dict[str, list[bool]] = defaultdict(list)
    by_source: dict[str, list[bool]] = defaultdict(list)
    for item in labelled.errors:
        for error in item.errors:
            fixed = any(
                error.is_fixed_by(
                    item.blocks[flag.block], flag.start, flag.end, flag.suggestion, fold
                )
                for flag in flagger(item)
                if flag.block == error.block
            )
            for outcomes in (by_kind["all"], by_kind[error.kind], by_source[item.source]):
                outcomes.append(fixed)
    groups = defaultdict(list, {"all": labelled.clean, "lone paragraphs": labelled.lone_paragraphs})
    for item in labelled.clean:
        groups[item.source].append(item)
    return Figures(
        {kind: fmean(outcomes) for kind, outcomes in by_kind.items()},
        {source: fmean(outcomes) for source, outcomes in sorted(by_source.items())},
        {name: _per_10k_words(items, flagger) for name, items in groups.items() if items},
        fmean(bool(flagger(trap)) for trap in labelled.traps) if labelled.traps else None,
    )


def _per_10k_words(items: Iterable[Item], flagger: Flagger) -> float:
    flags, words = map(sum, zip(*((len(flagger(item)), item.words) for item in items), strict=True))
    return float(10_000 * flags / words)
