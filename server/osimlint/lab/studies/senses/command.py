"""`osimlint study senses`: all-words sense disambiguation, under cross-validation."""

import argparse
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING

from osimlint.cli.arguments import positive
from osimlint.errors import OsimlintError
from osimlint.lab.options import SPACE_HELP
from osimlint.lab.studies import options

if TYPE_CHECKING:
    from osimlint.lab.studies.senses.methods import Method


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("corpus", type=Path, metavar="CORPUS", help="columns sentence, word, analysis and sense")
    add("--surface", type=Path, metavar="SPACE", help=f"for words as written: {SPACE_HELP}")
    add("--root", type=Path, metavar="SPACE", help="for their roots")
    add("--kenet", type=Path, metavar="FILE", help="KeNet's XML, as the inventory of senses")
    add("--methods", nargs="+", metavar="NAME", help="default: all that these files allow")
    add("--window", type=positive, metavar="N", help="words on each side (default: by method)")
    add("--sentences", type=positive, metavar="N", help="use only a random sample")
    options.add_language(parser)
    options.add_run_options(parser, folds=10)


def run(args: argparse.Namespace) -> int:
    from tqdm import tqdm

    from osimlint.lab.kenet import read_kenet
    from osimlint.lab.studies.senses import report
    from osimlint.lab.studies.senses.experiment import Experiment
    from osimlint.lab.studies.senses.methods import KENET, ROOT, SURFACE
    from osimlint.lab.studies.senses.tagged import read_sentences

    paths = {SURFACE: args.surface, ROOT: args.root}
    spaces = {name: options.space(args, path) for name, path in paths.items() if path}
    methods = _methods(args, lacking=[name for name in (*paths, KENET) if not getattr(args, name)])
    sentences = read_sentences(args.corpus, args.sentences, args.seed)
    output = options.Output(args.out)
    synsets = read_kenet(args.kenet) if args.kenet else None
    experiment = Experiment(sentences, spaces, synsets, args.folds, args.seed)
    result = experiment.run(tqdm(methods.items(), unit="method", leave=False, disable=None))
    output.report(report.tables(result, methods), result, lambda: report.plot(result))
    return 0


def _methods(args: argparse.Namespace, lacking: Collection[str]) -> dict[str, Method]:
    from osimlint.lab.studies.senses.methods import METHODS

    chosen = {}
    for name in args.methods or METHODS:
        if not (method := METHODS.get(name)):
            raise OsimlintError(f"there is no method {name!r}; choose from {', '.join(METHODS)}")
        needed = [f"--{feature}" for feature in method.features if feature in lacking]
        if not needed:
            chosen[name] = method._replace(window=args.window or method.window)
        elif args.methods:
            raise OsimlintError(f"the method {name} needs {' and '.join(needed)}")
    return chosen
