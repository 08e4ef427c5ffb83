"""`osimlint study inflection`: a character LSTM that analyses unseen nouns."""

import argparse
from pathlib import Path

from osimlint.cli.arguments import positive
from osimlint.errors import OsimlintError
from osimlint.lab.studies import options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--nouns",
        nargs="+",
        action="append",
        required=True,
        metavar=("LANGUAGE", "TABLE"),
        help="a language's name and its UniMorph tables; repeat it for each language",
    )
    parser.add_argument("--epochs", type=positive, default=20, metavar="N", help="default: 20")
    options.add_run_options(parser, folds=5)


def run(args: argparse.Namespace) -> int:
    from osimlint.lab.studies.inflection.nouns import read_nouns

    tables: dict[str, list[Path]] = {}
    for language, *paths in args.nouns:
        if not paths:
            raise OsimlintError(f"--nouns takes a language's name and then tables, not {language}")
        tables.setdefault(language, []).extend(map(Path, paths))
    nouns = {language: read_nouns(paths) for language, paths in tables.items()}
    output = options.Output(args.out)

    from osimlint.lab.studies.inflection import experiment, report

    results, embedded = experiment.study(nouns, args.folds, args.epochs, args.seed)
    shown = (report.table(name, result) for name, result in results.items())
    output.report(shown, results, lambda: report.plot(embedded))
    return 0
