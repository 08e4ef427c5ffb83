"""Scores the analyser against MorphoLex on whether two look-alike words share a root.

    python benchmarks/roots.py PUBLISHED_FOLDER MORPHOLEX_FILE [--model FOLDER]

docs/research/dataset.md says where both are found. Only pairs with both words in MorphoLex count.
"""

import argparse
from collections import Counter
from pathlib import Path

from osimlint.cli.table import table
from osimlint.lab.dataset.files import read_pairs
from osimlint.languages.en.morphology.stack import read_morpholex
from osimlint.languages.morphology import load_analyser
from osimlint.model.packs import pack_folder


def figures(outcomes: Counter[tuple[bool, bool]]) -> list[str]:
    """`outcomes` counts pairs by whether MorphoLex finds a shared root, and whether we do."""
    both, neither, total = outcomes[True, True], outcomes[False, False], outcomes.total()
    shares = [
        (both + neither) / total,
        both / (both + outcomes[False, True]),
        both / (both + outcomes[True, False]),
        (neither + outcomes[False, True]) / total,
    ]
    return [f"{total:,}", *(f"{share:.1%}" for share in shares)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("published", type=Path)
    parser.add_argument("morpholex", type=Path)
    parser.add_argument("--model", type=Path, default=pack_folder())
    args = parser.parse_args()
    analyser = load_analyser(args.model, "en")
    listed = read_morpholex(args.morpholex)

    def outcome(a: str, b: str) -> tuple[bool, bool]:
        ours = analyser.detect_roots(a) & analyser.detect_roots(b)
        return not set(listed[a].roots).isdisjoint(listed[b].roots), bool(ours)

    sets = {}
    for measure in ("editsim", "over_ft23"):
        [file] = args.published.glob(f"S2-OrthographicallySimilarsQ4-{measure}-EN.csv*")
        sets[measure] = {(a, b) for a, b in read_pairs(file) if a in listed and b in listed}
    sets["either"] = set().union(*sets.values())
    rows = [[name, *figures(Counter(outcome(*p) for p in pairs))] for name, pairs in sets.items()]
    print(table([["Q4 by", "pairs", "agreement", "precision", "recall", "always no"], *rows]))


if __name__ == "__main__":
    main()
