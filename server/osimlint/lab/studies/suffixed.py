"""Pairs of a base and the word that one suffix derives from it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from osimlint.lab.studies.files import read_records
from osimlint.languages.morphology import Analyser

FEWEST_PAIRS = 20


class Suffixed(NamedTuple):
    base: str
    derived: str
    suffix: str


def read_suffixed(path: Path) -> list[Suffixed]:
    """A word that has several analyses is left out, where the table counts them."""
    records = read_records(path, ("base", "derived", "category"))
    sure = (record for record in records if record.get("analyses", "1") == "1")
    return list(dict.fromkeys(Suffixed(r["base"], r["derived"], r["category"]) for r in sure))


def find_suffixed(words: Iterable[str], analyser: Analyser) -> list[Suffixed]:
    """Pair the uninflected words whose analyses differ by a last suffix.

    Words with a prefix are left out, since it may have come last: unreadable is not unread+able.
    """
    by_units: dict[tuple[tuple[str, ...], tuple[str, ...]], str] = {}
    for word in sorted({analyser.fold(word) for word in words}):
        analysis = analyser.analyse(word)
        if analysis.known and analysis.headword == word and not analysis.prefixes:
            by_units.setdefault((analysis.roots, analysis.suffixes), word)
    return [
        Suffixed(base, word, suffixes[-1])
        for (roots, suffixes), word in by_units.items()
        if suffixes and (base := by_units.get((roots, suffixes[:-1])))
    ]


def of_commonest_suffixes(pairs: Sequence[Suffixed], suffixes: int) -> list[Suffixed]:
    counts = dict(Counter(pair.suffix for pair in pairs).most_common(suffixes))
    return [pair for pair in pairs if counts.get(pair.suffix, 0) >= FEWEST_PAIRS]
