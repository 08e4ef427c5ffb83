"""Opens a WordNet 3.0 database folder with NLTK's reader."""

import io
import warnings
from pathlib import Path
from typing import Any

import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from osimlint.languages.en.morphology.morphy import check_wordnet

# The reader insists on a `lexnames` file, which Debian's package lacks. Nothing here uses the
# names, so the 45 lexicographer files of lexnames(5WN) go by their numbers.
_LEXNAMES = "".join(f"{number:02} file{number} 0\n" for number in range(45))


class _Reader(WordNetCorpusReader):  # type: ignore[misc]
    def open(self, file: str) -> Any:
        return io.StringIO(_LEXNAMES) if file == "lexnames" else super().open(file)

    def map_wn(self, version: str = "wordnet") -> None:
        """Skip the mapping to NLTK's own download, which only multilingual data needs."""


def open_wordnet(folder: Path) -> WordNetCorpusReader:
    check_wordnet(folder)
    nltk.data.path.append(str(folder))  # NLTK reads only from folders on this list.
    with warnings.catch_warnings(action="ignore"):  # It warns that there is no multilingual data.
        return _Reader(str(folder), None)
