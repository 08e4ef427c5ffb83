"""Reads what PropBank, a treebank or a researcher's own table says of each word."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from xml.etree import ElementTree

from osimlint.errors import OsimlintError
from osimlint.lab.kenet import read_kenet
from osimlint.lab.studies.files import read_records, read_text, read_treebank
from osimlint.lab.studies.suffixed import Suffixed

Labelled = Iterable[tuple[str, str]]
"""Words, each with one of its labels."""
Labeller = Callable[[Suffixed], set[str]]


def own_labels(path: Path) -> Labelled:
    return ((each["word"], each["label"]) for each in read_records(path, ("word", "label")))


def relations(paths: Iterable[Path]) -> Labelled:
    """A word's relations are those of its inflected forms too."""
    words = (word for path in paths for word in read_treebank(path) if word.relation != "_")
    return ((spelling, word.relation) for word in words for spelling in (word.form, word.lemma))


def roles(path: Path, kenet: Path | None) -> Iterator[tuple[str, str]]:
    """Read English PropBank's frames, which name their verb, or TRopBank's, which name a synset."""
    try:
        frames = ElementTree.fromstring(read_text(path))
    except ElementTree.ParseError as error:
        raise OsimlintError(f"{path} cannot be read as PropBank's XML: {error}") from error
    by_verb, by_synset = frames.findall(".//predicate"), frames.findall(".//FRAMESET")
    if not by_verb and not by_synset:
        raise OsimlintError(f"{path} holds no PropBank frames")
    if by_synset and not kenet:
        raise OsimlintError(f"{path} names its verbs by synset, so it needs --kenet")
    for frame in by_verb:
        yield from ((frame.get("lemma", ""), r.get("f", "").lower()) for r in frame.iter("role"))
    synsets = read_kenet(kenet) if kenet and by_synset else {}
    for frame in by_synset:
        if synset := synsets.get(frame.get("id", "")):
            for role in frame.iter("ARG"):
                yield from ((verb.name, role.get("function", "")) for verb in synset.literals)


def labellers(
    labelled: Labelled, fold: Callable[[str], str], headword: Callable[[str], str]
) -> tuple[Labeller, Labeller]:
    """Give a pair its base's labels, or those that the suffix selects, which both words have."""
    known: defaultdict[str, set[str]] = defaultdict(set)
    for word, label in labelled:
        if label:
            known[fold(word)].add(label)

    def of_word(word: str) -> set[str]:
        return known.get(fold(word)) or known.get(headword(word), set())

    return lambda pair: of_word(pair.base), lambda pair: of_word(pair.base) & of_word(pair.derived)
