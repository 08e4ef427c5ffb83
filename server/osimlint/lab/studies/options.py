"""The options and the output that the four studies share."""

import argparse
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from osimlint.cli.arguments import positive
from osimlint.cli.console import complain, printable
from osimlint.cli.table import table
from osimlint.errors import OsimlintError
from osimlint.lab.options import SPACE_HELP, find_space
from osimlint.languages.morphology import Analyser, load_analyser, morphology_of
from osimlint.model.packs import pack_folder

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from osimlint.lab.vectors import LookUp

_SEEDS = 2**32
_LEAST_P = 1e-300  # Not far below, it rounds to 0.


def add_run_options(parser: argparse.ArgumentParser, *, seed: bool = True, folds: int = 0) -> None:
    add = parser.add_argument
    if folds:
        add("--folds", type=_folds, default=folds, metavar="N", help=f"default: {folds}")
    if seed:
        add("--seed", type=_seed, default=0, metavar="N", help="default: 0")
    text = "also write the tables, JSON and a plot into this new folder"
    add("--out", type=Path, metavar="FOLDER", help=text)


def add_language(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--language", metavar="CODE", help="picks the analyser and rules of case")


def add_spaces(parser: argparse.ArgumentParser, *, required: bool) -> None:
    add = partial(parser.add_argument, nargs="+", action="extend", default=[], required=required)
    add("--space", type=Path, metavar="PATH", help=SPACE_HELP)


def fold(args: argparse.Namespace) -> Callable[[str], str]:
    return morphology_of(args.language).fold if args.language else str.lower


def analyser(args: argparse.Namespace) -> Analyser:
    if not args.language:
        raise OsimlintError("finding the suffixes of words needs --language")
    return load_analyser(pack_folder(args.language), args.language)


def space(args: argparse.Namespace, path: Path) -> LookUp:
    from osimlint.lab.vectors import word_vectors

    return partial(word_vectors, find_space(path, args.language), fold=fold(args))


def spaces(args: argparse.Namespace) -> dict[str, LookUp]:
    from osimlint.lab.evaluate.space.sets import distinct_names

    paths = list(dict.fromkeys(args.space))
    return {n: space(args, path) for n, path in zip(distinct_names(paths), paths, strict=True)}


def percent(share: float | None) -> str:
    return "-" if share is None else f"{100 * share:.1f}"


def p_value(p: float | None) -> str:
    if p is None:
        return "-"
    return f"{p:.2g}" if p > _LEAST_P else f"<{_LEAST_P}"


def titled(title: str, rows: Sequence[Sequence[str]]) -> str:
    return f"{printable(title)}\n{table(rows)}"


class Output:
    """Is made before a study runs, so that a bad --out does not waste the run."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
            if any(folder.iterdir()):
                raise OsimlintError(f"{folder} is not empty; choose another --out")

    def report(
        self,
        tables: Iterable[str],
        results: object,
        plot: Callable[[], Figure] | None,
        files: Mapping[str, str] | None = None,
    ) -> None:
        from matplotlib import rc_context

        text = "\n\n".join(tables)
        if self._folder:
            figures = json.dumps(results, default=asdict, ensure_ascii=False, indent=1)
            texts = {"tables.txt": f"{text}\n", "results.json": f"{figures}\n", **(files or {})}
            for name, content in texts.items():
                (self._folder / name).write_text(content, encoding="utf-8")
            if plot:
                # Names come from users' files, and a dollar sign in one must not start a formula.
                with rc_context({"text.parse_math": False}):
                    plot().savefig(self._folder / "plot.png", dpi=100)
            complain(f"wrote the results into {self._folder}")
        print(text)


def _seed(text: str) -> int:
    if not text.isdecimal() or int(text) >= _SEEDS:
        raise argparse.ArgumentTypeError(f"expected a number from 0 to {_SEEDS - 1}, not {text!r}")
    return int(text)


def _folds(text: str) -> int:
    if positive(text) < 2:
        raise argparse.ArgumentTypeError("cross-validation needs at least 2 folds")
    return int(text)
