"""`osimlint evaluate space`: the OSimUnr paper's experiments, on any model of relatedness."""

import argparse
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from osimlint.cli.console import complain, printable
from osimlint.cli.table import table
from osimlint.lab.options import (
    SHIPPED,
    SPACE_HELP,
    add_language_option,
    add_wordnet_option,
    base_model,
    find_space,
)
from osimlint.languages.morphology import morphology_of
from osimlint.wording import counted

if TYPE_CHECKING:
    from osimlint.lab.dataset.files import Pairs
    from osimlint.lab.evaluate.space.figures import Result
    from osimlint.lab.evaluate.space.scorers import Scored
    from osimlint.lab.evaluate.space.sets import PairSet

_HEADINGS = {
    "rho": "rho",
    "f1": "F1",
    "precision": "precision",
    "recall": "recall",
    "accuracy": "accuracy",
    "noise": "noise",
    "mae": "MAE",
    "orthographic_rho": "rho with spelling",
    "unknown_words": "unknown words",
    "unknown_pairs": "unknown pairs",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("pairs", nargs="+", type=Path, metavar="PAIRS", help="labelled pair files, or folders")
    add_language_option(add)
    add(
        "--unknown",
        choices=("error", "skip"),
        default="error",
        help="a pair with an unknown word counts as an error (the default), or is left out",
    )
    add("--format", choices=("table", "json"), default="table")
    add("--plots", type=Path, metavar="FOLDER", help="draw the plots into .png files there")

    add = parser.add_argument_group("models (default: the shipped space)").add_argument
    several: dict[str, Any] = {"nargs": "+", "action": "extend", "default": []}
    add(
        "--space",
        type=Path,
        metavar="PATH",
        help=SPACE_HELP,
        **several,
    )
    add("--measure", metavar="NAME", help="of WordNet: wup, path, lch, lin, jcn, res", **several)
    add("--scores", type=Path, metavar="FILE", help="columns w1, w2 and score, 0 to 1", **several)
    add_wordnet_option(add)
    add("--information-content", type=Path, metavar="FILE", help="for lin, jcn and res")


def run(args: argparse.Namespace) -> int:
    from osimlint.lab.dataset.relatedness import check_measure
    from osimlint.lab.evaluate.space.figures import Benchmark
    from osimlint.lab.evaluate.space.scorers import baselines
    from osimlint.lab.evaluate.space.sets import distinct_names, read_sets

    for measure in args.measure:
        check_measure(measure, args.information_content is not None, "n")
    shipped = base_model(args.language, None)
    chosen = args.space + args.scores
    paths = list(dict.fromkeys(chosen if chosen or args.measure else [SHIPPED]))
    models = {
        name: find_space(path, args.language)
        for name, path in zip(distinct_names(paths), paths, strict=True)
    }
    sets = read_sets(args.pairs, shipped.language)
    if args.plots:
        args.plots.mkdir(parents=True, exist_ok=True)

    benchmark = Benchmark(sets, skip_unknown=args.unknown == "skip")
    scored = _score(args, shipped.language, models, benchmark.pairs)
    results = {name: benchmark.judge(each) for name, each in scored}
    shown = results | {name: benchmark.judge(s) for name, s in baselines(benchmark.pairs).items()}
    print(_json(shown) if args.format == "json" else "\n\n".join(_tables(sets, shown)))
    if args.plots:
        from osimlint.lab.evaluate.space.plots import save_plots

        for file in save_plots(args.plots, sets, results, models):
            complain(f"wrote {file}")
    return 0


def _score(
    args: argparse.Namespace, language: str, models: Mapping[str, Path], pairs: Pairs
) -> Iterator[tuple[str, Scored]]:
    from osimlint.lab.dataset.relatedness import Relatedness
    from osimlint.lab.evaluate.space.scorers import by_file, by_pair, by_space

    fold = morphology_of(language).fold
    for name, path in models.items():
        yield name, (by_file if path in args.scores else by_space)(path, pairs, fold)
    if args.measure:
        from osimlint.lab.dataset.wordnets import load_wordnet

        relatedness = Relatedness(load_wordnet(args.wordnet, language), args.information_content)
        for measure in dict.fromkeys(args.measure):
            yield f"WordNet {measure}", by_pair(relatedness.scores(pairs, measure), pairs)


def _json(results: Mapping[str, Result]) -> str:
    report = {
        model: {
            "clarity_index": result.clarity_index,
            "sets": {name: asdict(figures) for name, figures in result.figures.items()},
        }
        for model, result in results.items()
    }
    return json.dumps(report, indent=1)


def _tables(sets: Sequence[PairSet], results: Mapping[str, Result]) -> Iterator[str]:
    for each in sets:
        rows = {model: asdict(result.figures[each.name]) for model, result in results.items()}
        fields = [f for f in _HEADINGS if any(row[f] is not None for row in rows.values())]
        cells = [[model, *(_cell(f, row[f]) for f in fields)] for model, row in rows.items()]
        title = f"{printable(each.name)}: {counted(len(each.pairs), 'pair')}"
        yield f"{title}\n{table([['', *(_HEADINGS[field] for field in fields)], *cells])}"
    if any(result.clarity for result in results.values()):
        indices = [[model, _cell("", result.clarity_index)] for model, result in results.items()]
        yield f"Semantic Clarity Index\n{table(indices)}"


def _cell(field: str, value: float | None) -> str:
    if value is None:
        return "-"
    if field.startswith("unknown"):
        return f"{value:.1%}"
    return f"{value:.3f}" if field.endswith("rho") else f"{100 * value:.1f}"
