"""Reads MorphoLex Turkish: lines of a word, a space and morphemes such as `göz+lHk+CH`."""

from pathlib import Path

from osimlint.errors import OsimlintError
from osimlint.languages.data_files import read_lines
from osimlint.languages.tr.morphology.letters import fold


def read_morpholex(path: Path) -> dict[str, list[str]]:
    rows = (line.split() for line in read_lines(path))
    morphemes = {fold(row[0]): row[1].split("+") for row in rows if len(row) == 2}
    if not any(len(parts) > 1 for parts in morphemes.values()):
        raise OsimlintError(
            f"{path} is not a MorphoLex Turkish file: no line has a word, a space and morphemes "
            "such as göz+lHk+CH"
        )
    return morphemes
