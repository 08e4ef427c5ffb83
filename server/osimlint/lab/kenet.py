"""Reads KeNet, the Turkish wordnet, from the one XML file in which it is published."""

import lzma
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize
from xml.etree.ElementTree import Element, ParseError, iterparse

from osimlint.errors import OsimlintError


class Literal(NamedTuple):
    name: str
    """As the dictionary writes it: with capitals and spaces, and a verb as its infinitive."""
    sense: int


class Synset(NamedTuple):
    id: str
    """Such as TUR10-0000030."""
    literals: tuple[Literal, ...]
    pos: str
    """n, v, a, b (adverb), r (pronoun), p (postposition), c (conjunction) or i (interjection)."""
    relations: tuple[tuple[str, str], ...]
    """Each a type, such as HYPERNYM or DERIVATION_RELATED, and a synset's id, in file order."""
    definition: str
    examples: tuple[str, ...]

    def related(self, *types: str) -> list[str]:
        return [target for kind, target in self.relations if kind in types]


def read_kenet(path: Path) -> Mapping[str, Synset]:
    """Return the synsets by their ids. A relation to a synset that the file lacks is left out."""
    hint = "KeNet is the file turkish_wordnet.xml in the PyPI package nlptoolkit-wordnet"
    try:
        synsets = {synset.id: synset for synset in _parse(path)}
    except OSError as error:
        raise OsimlintError(f"{path}: {error.strerror}; {hint}") from error
    except (ParseError, ValueError, LookupError, EOFError, lzma.LZMAError) as error:
        raise OsimlintError(f"{path} cannot be read as KeNet ({error}); {hint}") from error
    if not synsets:
        raise OsimlintError(f"{path} holds no synsets; {hint}")
    for key, synset in synsets.items():
        whole = tuple(relation for relation in synset.relations if relation[1] in synsets)
        if whole != synset.relations:
            synsets[key] = synset._replace(relations=whole)
    return synsets


def _parse(path: Path) -> Iterator[Synset]:
    with (lzma.open if path.suffix == ".xz" else open)(path, "rb") as file:
        for _, element in iterparse(file):
            if element.tag == "SYNSET":
                yield _synset(element)
                element.clear()


def _synset(element: Element) -> Synset:
    literals = tuple(
        Literal(name, int(each.findtext("SENSE") or 0))
        for each in element.iter("LITERAL")
        if (name := _clean(each.text))
    )
    if not (key := _clean(element.findtext("ID"))):
        raise ValueError("a synset has no ID")
    if not literals:
        raise ValueError(f"the synset {key} has no literal")
    return Synset(
        key,
        literals,
        _clean(element.findtext("POS")),
        tuple((_clean(each.findtext("TYPE")), _clean(each.text)) for each in element.findall("SR")),
        _clean(element.findtext("DEF")),
        tuple(filter(None, map(_clean, element.findtext("EXAMPLE", "").split("|")))),
    )


def _clean(text: str | None) -> str:
    return normalize("NFC", text.strip()) if text else ""
