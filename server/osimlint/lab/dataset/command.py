"""`osimlint dataset`: generates pairs of words that look alike and are unrelated."""

import argparse
import gc
import json
import math
from pathlib import Path

from osimlint.cli.arguments import positive
from osimlint.cli.table import table
from osimlint.errors import OsimlintError
from osimlint.lab.dataset.options import FILTERS, MEASURES, SIMILARITIES, STAGES, WORD_CLASSES
from osimlint.lab.options import add_roots_options, project_model
from osimlint.lexicon.similarity import HIGH, MIDDLE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group(required=True).add_argument
    add("--out", type=Path, metavar="FOLDER", help="where the files go")
    add("--print-lists", action="store_true", help="print the filters' lists, to edit for --lists")
    add = parser.add_argument
    add("--force", action="store_true", help="overwrite an earlier run's files")
    add("--until", choices=STAGES, default="filters", help="the last stage to run")
    add("--format", choices=("table", "json"), default="table", help="of the summary")
    add("--jobs", "-j", type=positive, metavar="N", help="threads to use (default: one a core)")

    add = parser.add_argument_group("stage 1, the pool").add_argument
    add("--pool", type=Path, metavar="FILE", help="one word a line, in place of WordNet's words")
    add("--pos", nargs="+", choices=WORD_CLASSES, default=["noun"], help="default: noun")
    add("--min-length", type=positive, default=6, metavar="N", help="default: %(default)s letters")

    add = parser.add_argument_group("stage 2, pairs").add_argument
    add("--similarity", nargs="+", choices=SIMILARITIES, help="default: both")
    add("--min-q3", type=_share, default=MIDDLE, metavar="X", help="default: %(default)s")
    add("--min-q4", type=_share, default=HIGH, metavar="X", help="default: %(default)s")

    add = parser.add_argument_group("stage 3, relatedness").add_argument
    add("--measure", choices=MEASURES, help="default: as the lists say, such as lch")
    add("--information-content", type=Path, metavar="FILE", help="for lin, jcn and res")

    add = parser.add_argument_group("stage 4, filters").add_argument
    add("--max-relatedness", type=_share, metavar="X", help="default: as the lists say")
    add("--lists", type=Path, metavar="FILE", help="your own lists of types and affixes")
    add("--skip", nargs="+", choices=FILTERS, default=[], metavar="FILTER", help="%(choices)s")
    add("--reasons", action="store_true", help="also write each dropped pair, with the reason")
    add_roots_options(parser)


def run(args: argparse.Namespace) -> int:
    from osimlint.lab.dataset.filter_lists import default_lists
    from osimlint.lab.dataset.pipeline import Generator

    model = project_model(args)
    if args.print_lists:
        print(default_lists(model.language).read_text(encoding="utf-8"), end="")
        return 0
    if args.min_q3 > args.min_q4:
        raise OsimlintError(f"--min-q3 ({args.min_q3}) must not be above --min-q4 ({args.min_q4})")
    if not args.force and any(args.out.glob("S[1-4]-*")):
        raise OsimlintError(
            f"{args.out} holds a data set already; choose another --out, or --force"
        )
    gc.disable()  # It would walk WordNet's millions of lasting objects over and over.
    generator = Generator(args, model)
    generator.run()
    dropped = generator.dropped
    if args.format == "json":
        print(json.dumps({"files": generator.written, "dropped": dropped}, indent=1))
        return 0
    print(table([("file", "rows"), *((name, f"{n:,}") for name, n in generator.written.items())]))
    if dropped:
        names = next(iter(dropped.values()))
        rows = [(name, *(f"{each[name]:,}" for each in dropped.values())) for name in names]
        print("\n" + table([("dropped by", *dropped), *rows]))
    return 0


def _share(text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not 0 < number <= 1:
        raise argparse.ArgumentTypeError(f"expected a number above 0 and up to 1, not {text!r}")
    return number
