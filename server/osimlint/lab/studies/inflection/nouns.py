"""Reads UniMorph's tables of nouns, and derives from them the suffix and the karaka."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from osimlint.errors import OsimlintError
from osimlint.lab.studies.files import read_rows

_NUMBERS = ("SG", "DU", "PL")
# The role that each case marks in an active sentence. The other two cases mark none.
_KARAKAS = {
    "NOM": "karta",
    "ACC": "karma",
    "INS": "karana",
    "DAT": "sampradana",
    "ABL": "apadana",
    "LOC": "adhikarana",
    "GEN": "none",
    "VOC": "none",
}


class Reading(NamedTuple):
    """One way to read a form. What the table does not give is empty."""

    form: str
    root: str
    suffix: str
    number: str
    case: str
    karaka: str


class Rule(NamedTuple):
    """Leads from a form to its root."""

    suffix_length: int
    restored: str

    @classmethod
    def of(cls, reading: Reading) -> Rule:
        stem_length = len(reading.form) - len(reading.suffix)
        return cls(len(reading.suffix), reading.root[stem_length:])

    def root_and_suffix(self, form: str) -> tuple[str, str]:
        cut = max(0, len(form) - self.suffix_length)
        return form[:cut] + self.restored, form[cut:]


def read_nouns(paths: Iterable[Path]) -> list[Reading]:
    readings = []
    for path in paths:
        rows = [(lemma, form, tags.split(";")) for lemma, form, tags, *_ in read_rows(path, 3)]
        nouns = [_reading(*row) for row in rows if all(row) and "N" in row[2]]
        if not nouns:
            raise OsimlintError(f"{path} has no nouns; expected lemma, form and tags like N;PL")
        readings += nouns
    return list(dict.fromkeys(readings))


def _reading(lemma: str, form: str, tags: list[str]) -> Reading:
    suffix = form[Prefix.similarity(lemma, form) :]
    number = next((tag for tag in tags if tag in _NUMBERS), "")
    case = next((tag for tag in tags if tag in _KARAKAS), "")
    return Reading(form, lemma, suffix, number, case, _KARAKAS.get(case, ""))
