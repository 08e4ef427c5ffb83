"""A word, a word that is derived from it, and others that are derived from its root."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from osimlint.lab.studies.files import read_rows
from osimlint.lab.studies.suffixed import Suffixed


class Triplet(NamedTuple):
    base: str
    derived: str
    siblings: tuple[str, ...]


def read_triplets(path: Path) -> list[Triplet]:
    """After a header, each line has a base, its derived words, and any columns of siblings."""
    return [
        Triplet(base, word, tuple(" ".join(siblings).split()))
        for base, derived, *siblings in read_rows(path, 3)[1:]
        for word in derived.split()
    ]


def as_csv(triplets: Iterable[Triplet]) -> str:
    text = io.StringIO()
    rows = ((each.base, each.derived, " ".join(each.siblings)) for each in triplets)
    csv.writer(text, lineterminator="\n").writerows([Triplet._fields, *rows])
    return text.getvalue()


def from_suffixed(pairs: Sequence[Suffixed]) -> list[Triplet]:
    """As action, actionable, and active and actor, which come straight from act as action does."""
    children = defaultdict(list)
    for pair in pairs:
        children[pair.base].append(pair.derived)
    roots = sorted(children.keys() - {pair.derived for pair in pairs})
    return [
        Triplet(base, derived, siblings)
        for root in roots
        for base in children[root]
        if (siblings := tuple(word for word in children[root] if word != base))
        for derived in children.get(base, ())
    ]
