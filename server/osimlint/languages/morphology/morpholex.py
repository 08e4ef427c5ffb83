"""Reads a MorphoLex file: lines of a word, a tab and a segmentation like `<un<{(break)}>able>`."""

import re
from collections.abc import Callable
from pathlib import Path

from osimlint.errors import OsimlintError
from osimlint.languages.data_files import read_lines
from osimlint.languages.morphology.analysis import Analysis

_PREFIX, _ROOT, _SUFFIX = map(re.compile, (r"<(\w+)<", r"\(([^()]+)\)", r">(\w+)>"))


def read_morpholex(path: Path, fold: Callable[[str], str]) -> dict[str, Analysis]:
    analyses: dict[str, Analysis] = {}
    for line in read_lines(path):
        word, _, text = fold(line).partition("\t")
        if roots := tuple(_ROOT.findall(text)):
            prefixes, suffixes = tuple(_PREFIX.findall(text)), tuple(_SUFFIX.findall(text))
            analyses[word.strip()] = Analysis(word.strip(), prefixes, roots, suffixes, known=True)
    if not analyses:
        raise OsimlintError(
            f"{path} is not a MorphoLex file: no line has a word, a tab and a segmentation "
            "such as <un<{(break)}>able>"
        )
    return analyses
