"""WordNet's lemmatiser, as morphy(7WN) describes it, read from the database without NLTK."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from osimlint.errors import OsimlintError
from osimlint.languages.data_files import read_lines
from osimlint.languages.en.morphology.steps import inflection_name

FILE_SUFFIXES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
# An ending, and what takes its place in the lemma.
_DETACHMENTS = {
    "n": "s/ ses/s ves/f xes/x zes/z ches/ch shes/sh men/man ies/y",
    "v": "s/ ies/y es/e es/ ed/e ed/ ing/e ing/",
    "a": "er/ est/ er/e est/e",
}
_RULES = [(pos, *rule.split("/")) for pos, rules in _DETACHMENTS.items() for rule in rules.split()]


class Morphy:
    def __init__(self, wordnet: Path) -> None:
        check_wordnet(wordnet)
        self._lemmas = {
            pos: {line.partition(" ")[0] for line in read_lines(wordnet / f"index.{name}")} - {""}
            for pos, name in FILE_SUFFIXES.items()
        }
        self.lemmas = frozenset().union(*self._lemmas.values())
        self.irregular = read_irregular_forms(wordnet)

    def uninflect(self, word: str) -> Iterator[tuple[str, str]]:
        """Yield each lemma that the word may be an inflection of, with the suffix's name."""
        regular = (
            (word.removesuffix(ending) + replacement, pos)
            for pos, ending, replacement in _RULES
            if word.endswith(ending)
        )
        for lemma, pos in self.irregular.get(word) or regular:
            if lemma != word and lemma in self._lemmas[pos]:
                yield lemma, inflection_name(word, pos)


def check_wordnet(folder: Path) -> None:
    if not (folder / "data.noun").is_file():
        raise OsimlintError(
            f"{folder} holds no WordNet database; install Debian's wordnet-base, "
            "or pass the `dict` folder of WordNet 3.0 as --wordnet"
        )


def read_irregular_forms(wordnet: Path) -> dict[str, list[tuple[str, str]]]:
    """Return, for each irregular form, each base with its word class."""
    forms: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
    for pos in _DETACHMENTS:
        for form, *bases in map(str.split, read_lines(wordnet / f"{FILE_SUFFIXES[pos]}.exc")):
            forms[form] += [(base, pos) for base in bases]
    return dict(forms)
