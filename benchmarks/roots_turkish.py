"""Scores the Turkish analyser's roots against MorphoLex Turkish.

    python benchmarks/roots_turkish.py MORPHOLEX_FILE [--model FOLDER]

The list does not mark its roots, so a word agrees if its first morpheme is the same in both. The
analyser's weights were set on every fourth word, and the others are held out.
"""

import argparse
from pathlib import Path
from statistics import fmean

from osimlint.cli.table import table
from osimlint.languages.morphology import load_analyser
from osimlint.languages.tr.morphology import fold
from osimlint.languages.tr.morphology.analyser import read_morpholex
from osimlint.model.packs import pack_folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("morpholex", type=Path)
    parser.add_argument("--model", type=Path)
    args = parser.parse_args()
    analyser = load_analyser(args.model or pack_folder("tr"), "tr")
    listed = {word: fold(parts[0]) for word, parts in read_morpholex(args.morpholex).items()}

    def ours(word: str) -> str:
        analysis = analyser.analyse(word)
        return (analysis.prefixes + analysis.roots)[0]

    def atomic(word: str) -> str:
        """The list gives gözlemeci as gözleme+CH, and gözleme as göz+lA+mA."""
        first = listed.get(word, word)
        return atomic(first) if len(first) < len(word) else first

    words = list(listed)
    held_out = [word for at, word in enumerate(words) if at % 4]
    measures = {
        "as listed": lambda word: ours(word) == listed[word],
        "as listed, or as it splits that in turn": lambda word: (
            ours(word) in (listed[word], atomic(word))
        ),
        "never splitting": lambda word: word == listed[word],
    }
    rows = [
        [name, *(f"{fmean(map(agrees, each)):.1%}" for each in (words, held_out))]
        for name, agrees in measures.items()
    ]
    print(table([["first morpheme", f"all {len(words):,}", "held out"], *rows]))


if __name__ == "__main__":
    main()
