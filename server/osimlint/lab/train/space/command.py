"""`osimlint train space`: one of the OSimUnr paper's kinds of space, from a corpus."""

import argparse
import math
import shlex
from pathlib import Path

from osimlint.cli.arguments import positive
from osimlint.cli.console import printable
from osimlint.errors import OsimlintError
from osimlint.lab.options import add_language_option, base_model
from osimlint.languages.morphology import WORDNET

_SCHEMES = {
    "ft-cg": "ngrams",
    "ft-hyp": "hyphens",
    "ft-m": "morphemes",
    "ft-mr": "roots",
    "word": None,
}
_MOST_DIMENSIONS = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("corpus", nargs="+", type=Path, metavar="CORPUS", help=".txt and .xz files, or folders")
    add("--out", type=Path, required=True, metavar="FOLDER", help="where the space goes")
    add(
        "--kind",
        type=str.lower,
        choices=_SCHEMES,
        default="ft-mr",
        help="a word's units: n-grams, syllables, morphemes, roots (the default) or none",
    )
    add("--objective", type=str.lower, choices=("cbow", "skipgram"), default="cbow")
    add("--export", type=Path, metavar="FILE", help="also write the words in word2vec text format")
    add("--jobs", "-j", type=positive, metavar="N", help="threads to use (default: one a core)")

    add = parser.add_argument_group("training, by default as in the paper").add_argument
    default = "default: %(default)s"
    add("--dimensions", type=positive, default=100, metavar="N", help=default)
    add("--window", type=positive, default=5, metavar="N", help=default)
    add("--learning-rate", type=_rate, default=0.025, metavar="RATE", help=default)
    add("--epochs", type=positive, default=5, metavar="N", help=default)
    add("--min-count", type=positive, default=1, metavar="N", help=default)
    add("--seed", type=int, default=0, help="orders the text")

    add = parser.add_argument_group("resources").add_argument
    add_language_option(add)
    add("--model", type=Path, metavar="FOLDER", help="sets the language and the analyser")
    add("--morpholex", type=Path, metavar="FILE", help="analyse with MorphoLex, as the paper does")
    add("--wordnet", type=Path, default=WORDNET, metavar="FOLDER")


def run(args: argparse.Namespace) -> int:
    from osimlint.cores import usable_cores
    from osimlint.lab.corpus import find_shards
    from osimlint.lab.train.space.paper import train_unit_space
    from osimlint.lab.unit_space import Recipe
    from osimlint.lab.word2vec import write_word2vec

    if args.dimensions > _MOST_DIMENSIONS:
        raise OsimlintError(f"--dimensions can be at most {_MOST_DIMENSIONS}")
    if args.seed < 0:
        raise OsimlintError("--seed cannot be negative")
    if args.morpholex and _SCHEMES[args.kind] not in ("morphemes", "roots"):
        raise OsimlintError("--morpholex needs --kind ft-m or ft-mr")
    recipe = Recipe(
        scheme=_SCHEMES[args.kind],
        language=base_model(args.language, args.model).language,
        model=args.model and str(args.model.resolve()),
        morpholex=args.morpholex and str(args.morpholex.resolve()),
        wordnet=str(args.wordnet.resolve()),
        objective=args.objective,
        dimensions=args.dimensions,
        window=args.window,
        learning_rate=args.learning_rate,
        epochs=args.epochs,
        min_count=args.min_count,
        seed=args.seed,
    )
    shards = find_shards(args.corpus)
    if args.out.exists() and any(args.out.iterdir()):
        raise OsimlintError(f"{args.out} is not empty; choose another --out")
    if args.export and args.export.exists():
        raise OsimlintError(f"{args.export} exists; choose another --export")
    args.out.mkdir(parents=True, exist_ok=True)
    if args.export:
        args.export.parent.mkdir(parents=True, exist_ok=True)

    space = train_unit_space(recipe, shards, args.out, args.jobs or usable_cores())
    space.save(args.out)
    if args.export:
        write_word2vec(args.export, space.words, space.matrix[: len(space.words)])
    out = shlex.quote(str(args.out))
    print(printable(f"The space is ready: osimlint evaluate space PAIRS --space {out}"))
    return 0


def _rate(text: str) -> float:
    try:
        if 0 < (rate := float(text)) < math.inf:
            return rate
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"expected a number above 0, not {text!r}")
