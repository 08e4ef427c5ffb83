"""Princeton's WordNet 3.0, by way of NLTK."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from nltk.corpus.reader.wordnet import WordNetError

from osimlint.lab.dataset.wordnets import Sense, Taxonomy
from osimlint.lab.wordnet import open_wordnet
from osimlint.languages.en.morphology import fold
from osimlint.languages.en.morphology.morphy import FILE_SUFFIXES

_HYPERNYM = re.compile(r" @i? (\d{8}) [nv] 0000")


class Princeton:
    language = "en"
    source = "the folder of WordNet 3.0"
    has_information_content = True

    def __init__(self, folder: Path) -> None:
        self._reader = open_wordnet(folder)

    def single_words(self, word_classes: str | None = None) -> set[str]:
        names = map(self._reader.all_lemma_names, word_classes or [None])
        return {name for each in names for name in each if "_" not in name}

    def senses(self, word: str, word_classes: str) -> Sequence[Any]:
        return self._reader.synsets(fold(word).replace(" ", "_"), word_classes)  # type: ignore[no-any-return]

    def sense_named(self, name: str) -> Sense | None:
        try:
            return self._reader.synset(name)  # type: ignore[no-any-return]
        except WordNetError, ValueError, LookupError:
            return None

    def derived_forms(self, word: str, word_classes: str) -> Iterator[str]:
        lemmas = (lemma for sense in self.senses(word, word_classes) for lemma in sense.lemmas())
        return (form.name() for lemma in lemmas for form in lemma.derivationally_related_forms())

    def taxonomy(self, word_class: str) -> Taxonomy:
        # NLTK takes ten times as long to read every sense, with all that is known about it.
        with self._reader.open(f"data.{FILE_SUFFIXES[word_class]}") as file:
            lines = [line for line in file.read().splitlines() if not line.startswith(" ")]
        rows = {int(line[:8]): row for row, line in enumerate(lines)}
        return Taxonomy(
            list(rows),
            [line.split(maxsplit=5)[4].lower() + "." for line in lines],
            [[rows[int(each)] for each in _HYPERNYM.findall(line)] for line in lines],
        )
