"""`osimlint study affixes`: clusters of suffix vectors, and what they have in common."""

import argparse
import random
from pathlib import Path
from typing import TYPE_CHECKING

from osimlint.cli.arguments import positive
from osimlint.errors import OsimlintError
from osimlint.lab.studies import options

if TYPE_CHECKING:
    from osimlint.lab.studies.affixes.labels import Labeller
    from osimlint.lab.studies.suffixed import Suffixed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group(required=True).add_argument
    add("--pairs", type=Path, metavar="FILE", help="columns base, derived and category")
    add(
        "--corpus", type=Path, nargs="+", metavar="FILE", help="texts or word lists to find them in"
    )
    options.add_language(parser)
    options.add_spaces(parser, required=True)
    add = parser.add_argument
    add("--suffixes", type=positive, default=10, metavar="N", help="the commonest (default: 10)")
    # Ward's method holds every distance, which for this many pairs is 400 MB.
    add("--sample", type=positive, default=10_000, metavar="N", help="of pairs (default: 10,000)")
    options.add_run_options(parser)

    add = parser.add_argument_group("labels to set against the clusters").add_argument
    add("--propbank", type=Path, metavar="FILE", help="English or Turkish PropBank, as XML")
    add("--kenet", type=Path, metavar="FILE", help="KeNet, for Turkish PropBank")
    add("--treebank", type=Path, nargs="+", metavar="FILE", help="UD relations, as CoNLL-U")
    add("--labels", type=Path, metavar="FILE", help="any others: columns word and label")


def run(args: argparse.Namespace) -> int:
    from osimlint.lab.studies.affixes import experiment, report

    spaces, output = options.spaces(args), options.Output(args.out)
    pairs, labellers = _pairs(args), _labellers(args)
    results = {
        n: experiment.study(n, pairs, each, labellers, args.seed) for n, each in spaces.items()
    }
    tables = (text for name, result in results.items() for text in report.tables(name, result))
    output.report(tables, results, lambda: report.plot(results))
    return 0


def _pairs(args: argparse.Namespace) -> list[Suffixed]:
    from osimlint.lab.studies import suffixed
    from osimlint.lab.studies.files import read_vocabulary

    if args.pairs:
        found = suffixed.read_suffixed(args.pairs)
    else:
        analyser = options.analyser(args)
        found = suffixed.find_suffixed(set().union(*read_vocabulary(args.corpus)), analyser)
    pairs = suffixed.of_commonest_suffixes(found, args.suffixes)
    if len({pair.suffix for pair in pairs}) < 2:
        raise OsimlintError(f"the study needs two suffixes with {suffixed.FEWEST_PAIRS} pairs each")
    return (
        random.Random(args.seed).sample(pairs, args.sample) if args.sample < len(pairs) else pairs
    )


def _labellers(args: argparse.Namespace) -> dict[str, Labeller]:
    from osimlint.lab.studies.affixes import labels

    sources = {
        "roles": args.propbank and labels.roles(args.propbank, args.kenet),
        "relations": args.treebank and labels.relations(args.treebank),
        "labels": args.labels and labels.own_labels(args.labels),
    }
    fold, analyser = options.fold(args), args.language and options.analyser(args)
    headword = (lambda word: analyser.analyse(word).headword) if analyser else fold
    found = {}
    for name, labelled in sources.items():
        if labelled:
            found[name], shared = labels.labellers(labelled, fold, headword)
            if name != "roles":  # Only verbs have roles, and few derived words are verbs.
                found[f"shared {name}"] = shared
    return found
