"""Reads a corpus in which each word has its sense, and gives the words' discrete features."""

import random
import re
from collections.abc import Callable, Hashable
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from osimlint.errors import OsimlintError
from osimlint.lab.studies.files import read_records

_MISSING = ("", "_")
_CASES = {"NOM", "ACC", "DAT", "LOC", "ABL", "GEN", "INS", "EQU"}
_POSSESSIVE = re.compile(r"P[123](SG|PL)")


class Token(NamedTuple):
    word: str
    root: str
    groups: list[list[str]]
    """The tags of each inflectional group, its part of speech first."""
    sense: str | None
    named_entity: str
    shallow_parse: str
    sentence_number: int
    """In the whole corpus, whatever sample is taken."""

    @property
    def is_name(self) -> bool:
        return "PROP" in self.groups[0]


# By the abbreviations of Açıkgöz et al.
FEATURES: dict[str, Callable[[Token], Hashable]] = {
    "C": lambda token: next((tag for tag in token.groups[-1] if tag in _CASES), None),
    "IC": lambda token: token.word[:1].isupper(),
    "IP": lambda token: "%" in token.word,
    "LIP": lambda token: any(map(_POSSESSIVE.fullmatch, token.groups[-1])),
    "MP": lambda token: token.groups[-1][0],
    "NT": lambda token: token.named_entity,
    "RF": lambda token: token.root,
    "RP": lambda token: token.groups[0][0],
    "SF": lambda token: token.word,
    "ST": lambda token: token.shallow_parse,
}


def read_sentences(path: Path, at_most: int | None, seed: int) -> list[list[Token]]:
    records = read_records(path, ("sentence", "word", "analysis", "sense"))
    groups = enumerate(groupby(records, lambda record: record["sentence"]))
    sentences = [[_token(record, number) for record in each] for number, (_, each) in groups]
    if not any(token.sense for sentence in sentences for token in sentence):
        raise OsimlintError(f"{path}: no word has a sense")
    if at_most and at_most < len(sentences):
        return random.Random(seed).sample(sentences, at_most)
    return sentences


def _token(record: dict[str, str], sentence_number: int) -> Token:
    """An analysis is written as `ölçek+NOUN+A3SG+PNON+NOM^DB+ADJ+WITH`. Its root may be a plus."""
    analysis = record["analysis"]
    rest, _, tags = analysis[1:].partition("+")
    return Token(
        record["word"],
        record["word"] if analysis in _MISSING else analysis[0] + rest,
        [group.split("+") for group in tags.upper().split("^DB+")],
        None if record["sense"] in _MISSING else record["sense"],
        record.get("named_entity", ""),
        record.get("shallow_parse", ""),
        sentence_number,
    )
