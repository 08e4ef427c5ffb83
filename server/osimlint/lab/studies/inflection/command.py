"""`osimlint study inflection`: a character LSTM that analyses unseen nouns."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from osimlint.cli.arguments import positive
from osimlint.errors import OsimlintError
from osimlint.lab.studies import options
from osimlint.wording import counted

if TYPE_CHECKING:
    from osimlint.lab.studies.inflection.experiment import Language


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
    options.add_folds(parser, 5)
    options.add_seed(parser)
    options.add_out(parser)


def run(args: argparse.Namespace) -> int:
    from osimlint.lab.studies.inflection.nouns import read_nouns

    tables: dict[str, list[Path]] = {}
    for language, *paths in args.nouns:
        if not paths:
            raise OsimlintError(f"--nouns takes a language's name and then tables, not {language}")
        tables.setdefault(language, []).extend(map(Path, paths))
    nouns = {language: read_nouns(paths) for language, paths in tables.items()}
    output = options.Output(args.out)

    from osimlint.lab.studies import plots
    from osimlint.lab.studies.inflection import experiment as inflection

    results, embedded = inflection.study(nouns, args.folds, args.epochs, args.seed)
    shown = (_table(name, result) for name, result in results.items())
    output.report(shown, results, lambda: plots.of_inflection(embedded))
    return 0


def _table(name: str, language: Language) -> str:
    fields, percent = language.fields.values(), options.percent
    models = language.fields["root"].recall
    rows = [
        ["%", *language.fields],
        *([f"recall, {m}", *(percent(each.recall.get(m)) for each in fields)] for m in models),
        ["recall, at best", *(percent(each.ceiling) for each in fields)],
        *([f"any reading, {m}", *(percent(f.possible.get(m)) for f in fields)] for m in models),
        ["ambiguous forms", *(percent(each.ambiguous) for each in fields)],
    ]
    sizes = {"lemma": language.lemmas, "form": language.forms, "reading": language.readings}
    return options.titled(f"{name}: {', '.join(counted(n, of) for of, n in sizes.items())}", rows)
