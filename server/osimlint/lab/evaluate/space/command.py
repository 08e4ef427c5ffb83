"""`osimlint evaluate space`: the OSimUnr paper's experiments, on any model of relatedness."""

import argparse
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from osimlint.cli.arguments import positive
from osimlint.cli.console import complain, printable
from osimlint.cli.table import table
from osimlint.errors import OsimlintError
from osimlint.lab.options import (
    SHIPPED,
    SPACE_HELP,
    add_language_option,
    add_wordnet_option,
    base_model,
    find_space,
)
from osimlint.languages.morphology import load_analyser, morphology_of
from osimlint.languages.profile import known_languages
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
    "auc": "AUC",
    "auc_no_shared_root": "AUC, no shared root",
    "accuracy": "accuracy",
    "shuffled_accuracy": "accuracy if shuffled",
    "noise": "noise",
    "mae": "MAE",
    "orthographic_rho": "rho with spelling",
    "unknown_words": "unknown words",
    "unknown_pairs": "unknown pairs",
}
_LLM_SAMPLE = 1000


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
    add(
        "--half", type=int, choices=(1, 2), help="one fixed half of each set, to tune or to test on"
    )
    add(
        "--sample",
        type=positive,
        metavar="N",
        help=f"at most N pairs of each set (default: all, or {_LLM_SAMPLE} with --llm)",
    )
    add("--seed", type=_count, default=0, help="picks the sample")
    add("--format", choices=("table", "json"), default="table")
    add("--plots", type=Path, metavar="FOLDER", help="draw the plots into .png files there")

    add = parser.add_argument_group("models (default: the shipped space)").add_argument
    several: dict[str, Any] = {"nargs": "+", "action": "extend", "default": []}
    add("--space", type=Path, metavar="PATH", help=SPACE_HELP, **several)
    add("--measure", metavar="NAME", help="of WordNet: wup, path, lch, lin, jcn, res", **several)
    add("--scores", type=Path, metavar="FILE", help="columns w1, w2 and score, 0 to 1", **several)
    add_wordnet_option(add)
    add("--information-content", type=Path, metavar="FILE", help="for lin, jcn and res")

    add = parser.add_argument_group("prompting (any key goes in OPENAI_API_KEY)").add_argument
    default = "(default: %(default)s)"
    add("--llm", metavar="NAME", help="a language model to ask, by its name at the endpoint")
    add("--endpoint", type=_url, metavar="URL", help="the base URL of an OpenAI-compatible API")
    add("--prompt-language", type=str.lower, choices=known_languages(), help="default: the sets'")
    add(
        "--answers",
        type=Path,
        default=Path("answers.jsonl"),
        metavar="FILE",
        help=f"keeps the answers, so that a run can resume {default}",
    )
    add("--retries", type=_count, default=20, metavar="N", help=f"after invalid replies {default}")
    add("--max-tokens", type=positive, metavar="N", help="in a reply (default: the endpoint's)")
    add("--jobs", "-j", type=positive, default=1, metavar="N", help=f"requests at once {default}")


def run(args: argparse.Namespace) -> int:
    from osimlint.lab.dataset.relatedness import check_measure
    from osimlint.lab.evaluate.space.figures import Benchmark
    from osimlint.lab.evaluate.space.scorers import baselines
    from osimlint.lab.evaluate.space.sets import distinct_names, read_sets
    from osimlint.lab.vectors import check_language

    if bool(args.llm) != bool(args.endpoint):
        raise OsimlintError("--llm and --endpoint go together; there is no default for either")
    for measure in args.measure:
        check_measure(measure, args.information_content is not None, "n")
    shipped = base_model(args.language, None)
    chosen = args.space + args.scores
    paths = list(dict.fromkeys(chosen if chosen or args.measure or args.llm else [SHIPPED]))
    models = {
        name: find_space(path, args.language)
        for name, path in zip(distinct_names(paths), paths, strict=True)
    }
    for path in models.values():
        check_language(path, shipped.language)
    sets = read_sets(args.pairs, shipped.language)
    if args.half:
        sets = [each.half(args.half) for each in sets]
    if args.sample or args.llm:
        sets = [each.sample(args.sample or _LLM_SAMPLE, args.seed) for each in sets]
    if args.plots:
        args.plots.mkdir(parents=True, exist_ok=True)

    analyser = load_analyser(shipped.folder, shipped.language)
    benchmark = Benchmark(sets, analyser, skip_unknown=args.unknown == "skip")
    scored = _score(args, shipped.language, models, benchmark.pairs)
    results = {name: benchmark.evaluate(each) for name, each in scored}
    trivial = baselines(benchmark.pairs, benchmark.shared_root)
    shown = results | {name: benchmark.evaluate(each) for name, each in trivial.items()}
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
    if args.llm:
        yield f"LLM {args.llm}", _by_llm(args, language, pairs)


def _by_llm(args: argparse.Namespace, language: str, pairs: Pairs) -> Scored:
    import numpy as np

    from osimlint.lab.evaluate.space.endpoint import Endpoint
    from osimlint.lab.evaluate.space.prompting import Prompter, summary
    from osimlint.lab.evaluate.space.scorers import by_pair

    prompter = Prompter(args.llm, args.prompt_language or language, args.retries, args.answers)
    with closing(Endpoint(args.endpoint, args.llm, args.max_tokens)) as endpoint:
        answers = prompter.answers(list(pairs), endpoint.reply, args.jobs)
    complain(f"{args.llm}: {summary(answers)}")
    return by_pair(np.array([each.score for each in answers], np.float64), pairs)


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
        part = f"{len(each.pairs):,} of " if len(each.pairs) < each.size else ""
        title = f"{printable(each.name)}: {part}{counted(each.size, 'pair')}"
        yield f"{title}\n{table([['', *(_HEADINGS[field] for field in fields)], *cells])}"
    if any(result.clarity for result in results.values()):
        indices = [[model, _cell("", result.clarity_index)] for model, result in results.items()]
        yield f"Semantic Clarity Index\n{table(indices)}"


def _cell(field: str, value: float | None) -> str:
    if value is None:
        return "-"
    if field.startswith("unknown"):
        return f"{value:.1%}"
    return f"{value:.3f}" if "rho" in field or "auc" in field else f"{100 * value:.1f}"


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"expected a number from 0 up, not {text!r}")
    return int(text)


def _url(text: str) -> str:
    """The error does not quote the text, which may hold a password."""
    with suppress(ValueError):
        parts = urlsplit(text)
        is_plain = text.isascii() and text.isprintable()
        if is_plain and parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return text
    raise argparse.ArgumentTypeError("expected a URL such as http://127.0.0.1:8080/v1")
