"""`osimlint evaluate detector`: figures for a model on labelled text."""

import argparse
import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from osimlint.cli.arguments import positive
from osimlint.cli.table import table
from osimlint.errors import OsimlintError
from osimlint.lab.options import add_language_option, base_model

if TYPE_CHECKING:
    from osimlint.lab.evaluate.detector.scoring import Figures


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("labelled", type=Path, metavar="FOLDER", help="errors, traps and clean text")
    add_language_option(add)
    add("--model", type=Path, metavar="FOLDER", help="default: the language's model")
    add("--peers", nargs="+", default=[], choices=("harper", "codespell", "typos"))
    add("--plot", type=Path, metavar="FILE", help="draw the curve into a .png, .svg or .pdf file")
    add("--format", choices=("table", "json"), default="table")
    add("--jobs", "-j", type=positive, metavar="N", help="threads to use (default: one a core)")


def run(args: argparse.Namespace) -> int:
    from osimlint.lab.evaluate.detector.figures import plot, score_model
    from osimlint.lab.evaluate.detector.peers import run_peer
    from osimlint.lab.evaluate.detector.scoring import all_items, score
    from osimlint.lab.labelled import read_labelled
    from osimlint.languages.morphology import load_lexicon

    labelled, model = read_labelled(args.labelled), base_model(args.language, args.model)
    if args.plot and args.plot.suffix not in (".png", ".svg", ".pdf"):
        raise OsimlintError("--plot takes a .png, .svg or .pdf file")
    if args.plot and not (labelled.errors and labelled.clean):
        raise OsimlintError("--plot needs a set with both errors and clean text")
    columns, curve = score_model(args.model or model.folder, labelled, args.jobs)
    for name in args.peers:
        lexicon = load_lexicon(model.folder, model.language)
        columns[name] = score(labelled, run_peer(name, all_items(labelled), lexicon), lexicon.fold)
    if args.format == "json":
        print(json.dumps({name: asdict(figures) for name, figures in columns.items()}, indent=1))
    else:
        print(figures_table(columns))
    if args.plot:
        plot(args.plot, curve, columns)
    return 0


def figures_table(columns: dict[str, Figures]) -> str:
    cells = [dict(_cells(figures)) for figures in columns.values()]
    rows = [[label, *(column[label] for column in cells)] for label in cells[0]]
    return table([["", *columns], *rows])


def _cells(figures: Figures) -> Iterator[tuple[str, str]]:
    for kind, share in figures.fixed.items():
        yield f"fixed: {kind}", f"{share:.1%}"
    for source, share in figures.fixed_by_source.items():
        yield f"fixed in {source}", f"{share:.1%}"
    for name, rate in figures.false_alarms.items():
        yield f"false alarms per 10,000 words: {name}", f"{rate:.2f}"
    if figures.traps_flagged is not None:
        yield "traps flagged", f"{figures.traps_flagged:.0%}"
