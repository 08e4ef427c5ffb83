"""`osimlint study derivation`: words derived from a word, against those derived from its root."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from osimlint.errors import OsimlintError
from osimlint.lab.studies import options
from osimlint.wording import counted

if TYPE_CHECKING:
    from osimlint.lab.studies.derivation.triplets import Triplet


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group(required=True).add_argument
    add("--triplets", type=Path, metavar="FILE", help="columns of base, derived words and siblings")
    text = "texts, word lists or .conllu files to find triplets in, by --templates or --language"
    add("--corpus", type=Path, nargs="+", metavar="FILE", help=text)
    parser.add_argument("--templates", metavar="FILE", help="root-and-pattern templates, or he")
    options.add_language(parser)
    options.add_spaces(parser, required=False)
    options.add_run_options(parser, seed=False)


def run(args: argparse.Namespace) -> int:
    from osimlint.lab.studies.derivation import experiment, report
    from osimlint.lab.studies.derivation.triplets import as_csv

    if args.templates and not args.corpus:
        raise OsimlintError("--templates needs a --corpus")
    if args.corpus and not (args.templates or args.language):
        raise OsimlintError("--corpus needs --templates or --language")
    if not args.space and not (args.corpus and args.out):
        raise OsimlintError("name a --space to test, or an --out for the triplets of a --corpus")
    spaces, output = options.spaces(args), options.Output(args.out)
    candidates, triplets = _triplets(args)
    results = {name: experiment.study(name, triplets, each) for name, each in spaces.items()}

    heading = counted(len(triplets), "triplet")
    if candidates is not None:
        heading += f" attested, of {candidates:,} generated"
    output.report(
        [heading, report.tests(results)] if results else [heading],
        {"candidates": candidates, "triplets": len(triplets), "spaces": results},
        (lambda: report.plot(results)) if results else None,
        {"triplets.csv": as_csv(triplets)},
    )
    return 0


def _triplets(args: argparse.Namespace) -> tuple[int | None, list[Triplet]]:
    from osimlint.lab.studies.derivation.templates import generate
    from osimlint.lab.studies.derivation.triplets import from_suffixed, read_triplets
    from osimlint.lab.studies.files import read_vocabulary
    from osimlint.lab.studies.suffixed import find_suffixed

    if args.triplets:
        return None, read_triplets(args.triplets)
    vocabulary = read_vocabulary(args.corpus)
    if args.templates:
        return generate(args.templates, vocabulary)
    return None, from_suffixed(find_suffixed(set().union(*vocabulary), options.analyser(args)))
