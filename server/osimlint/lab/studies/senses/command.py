"""`osimlint study senses`: all-words sense disambiguation, under cross-validation."""

import argparse
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from osimlint.cli.arguments import positive
from osimlint.errors import OsimlintError
from osimlint.lab.options import SPACE_HELP
from osimlint.lab.studies import options
from osimlint.wording import counted

if TYPE_CHECKING:
    from osimlint.lab.studies.senses.experiment import Result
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
    options.add_folds(parser, 10)
    options.add_seed(parser)
    options.add_out(parser)


def run(args: argparse.Namespace) -> int:
    from tqdm import tqdm

    from osimlint.lab.kenet import read_kenet
    from osimlint.lab.studies import plots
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
    output.report(_tables(result, methods), result, lambda: plots.of_senses(result))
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


def _tables(result: Result, methods: Mapping[str, Method]) -> Iterator[str]:
    percent = options.percent
    rows = [["", "error %", "root seen", "ambiguous", "p", "window", "classifier", "features"]]
    for name, score in result.scores.items():
        figures = map(percent, (score.error, score.seen_error, score.ambiguous_error))
        each = methods.get(name)
        recipe = [str(each.window), each.classifier, " ".join(each.features)] if each else [""] * 3
        rows.append([name, *figures, options.p_value(score.p), *recipe])
    sizes = f"{counted(result.sentences, 'sentence')}, {counted(result.words, 'word')} with a sense"
    yield options.titled(sizes, rows)
    shares = {
        "an ambiguous root": result.ambiguous,
        "an unseen root or sense": result.unseen_senses,
    }
    if result.unlisted_senses is not None:
        shares["such a sense that KeNet does not offer either"] = result.unlisted_senses
    shares |= {f"no {name} vector": share for name, share in result.unknown_vectors.items()}
    yield options.titled(
        "Words that have", [[name, f"{percent(n)}%"] for name, n in shares.items()]
    )
