"""`osimlint related`: how two words stand to each other, or which words stand near one."""

import argparse
import json
from collections.abc import Sequence
from dataclasses import asdict

from osimlint.cli.arguments import positive
from osimlint.cli.console import paint
from osimlint.cli.table import table
from osimlint.lab.options import add_roots_options, project_model
from osimlint.model.relations import Relation, related

_FIELDS = ("relatedness", "editsim", "over_ft23", "shared roots", "region", "over_ft23 region")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("word", metavar="WORD")
    add("other", nargs="?", metavar="OTHER", help="without it, list neighbours and look-alikes")
    add("--count", "-n", type=positive, default=10, metavar="N", help="how many (default: 10)")
    add("--format", choices=("table", "json"), default="table")
    add_roots_options(parser)


def run(args: argparse.Namespace) -> int:
    model = project_model(args).folder
    resources = {"model": model, "morpholex": args.morpholex, "wordnet": args.wordnet}
    if args.other is None:
        around = related(args.word, count=args.count, **resources)
        fields = asdict(around)
        text = "\n\n".join(
            [
                _listed("Nearest neighbours", around.neighbours),
                _listed("Unrelated look-alikes", around.unrelated_lookalikes),
            ]
        )
    else:
        pair = related(args.word, args.other, **resources)
        fields, text = asdict(pair), table(list(zip(_FIELDS, _cells(pair), strict=True)))
    print(json.dumps(fields, indent=1) if args.format == "json" else text)
    return 0


def _listed(title: str, pairs: Sequence[Relation]) -> str:
    rows = [("word", *_FIELDS[:-1]), *((pair.words[1], *_cells(pair)[:-1]) for pair in pairs)]
    return f"{paint(title, 'bold')}\n{table(rows) if pairs else 'none'}"


def _cells(pair: Relation) -> tuple[str, ...]:
    return (
        "unknown" if pair.relatedness is None else f"{pair.relatedness:.2f}",
        f"{pair.editsim:.2f}",
        f"{pair.over_ft23:.2f}",
        ", ".join(pair.shared_roots) or "none",
        pair.region or "none",
        pair.over_ft23_region or "none",
    )
