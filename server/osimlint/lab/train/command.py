"""`osimlint train`: builds a model folder from a corpus."""

import argparse
import shlex
import sys
from dataclasses import fields
from functools import partial
from pathlib import Path

from osimlint.cli.arguments import positive
from osimlint.cli.console import printable
from osimlint.cores import usable_cores
from osimlint.errors import OsimlintError
from osimlint.languages.morphology import WORDNET
from osimlint.model.packs import find_model

_STAGES = ("lexicon", "collocations", "space", "errors", "language-model", "tagger", "calibration")
_WORD_LISTS = [Path(f"/usr/share/dict/{name}-english-large") for name in ("american", "british")]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "@FILE reads arguments from a recipe. "
        "Run the same command again to resume after an interruption."
    )
    parser.fromfile_prefix_chars = "@"
    parser.convert_arg_line_to_args = partial(shlex.split, comments=True)  # type: ignore[method-assign]
    add = parser.add_argument
    add("corpus", nargs="+", type=Path, metavar="CORPUS", help=".txt and .xz files, or folders")
    add("--out", type=Path, required=True, metavar="FOLDER", help="where the model goes")
    add("--language", metavar="CODE", help="en or tr (default: that of --from, or else en)")
    add("--from", type=Path, dest="base", metavar="FOLDER", help="a model to continue from")
    add(
        "--stages",
        nargs="*",
        choices=_STAGES[1:],
        help="with --from, what to train again (default: tagger calibration)",
    )
    add("--steps", type=positive, default=5000, help="tagger batches of about 1,400 words")
    for half in ("lower", "upper"):
        add(
            f"--{half}-units",
            type=positive,
            metavar="N",
            help=f"first prune the tagger's {half} layers to this many feed-forward units",
        )
    add("--head-width", type=positive, metavar="N", help="and each attention head to this width")
    add("--seed", type=int, default=0)
    add("--jobs", "-j", type=positive, metavar="N", help="threads to use (default: one a core)")

    add = parser.add_argument_group("resources").add_argument
    add(
        "--encoder",
        metavar="NAME",
        help="a RoBERTa model on Hugging Face, or its folder (default: the language's own)",
    )
    add(
        "--language-model",
        metavar="NAME",
        help="a Llama model on Hugging Face, or its folder (default: the language's own)",
    )
    add(
        "--sentence-encoder",
        metavar="NAME",
        help="for a Turkish space, a multilingual BERT or its folder (default: LaBSE)",
    )
    add("--wordnet", type=Path, default=WORDNET, metavar="FOLDER")
    add("--word-list", type=Path, action="append", metavar="FILE", help="one for each dialect")
    add("--corrections", type=Path, metavar="FILE", help="real errors to learn from")
    add("--labelled", type=Path, metavar="FOLDER", help="its clean text sets the thresholds")


def run(args: argparse.Namespace) -> int:
    # Torch's optimisers import its GPU compiler, which is never used and reports leaks at exit.
    sys.modules["triton"] = None  # type: ignore[assignment]
    from osimlint.lab.train.pipeline import train
    from osimlint.lab.train.run import Options, Run

    if args.stages is not None and not args.base:
        raise OsimlintError("--stages needs --from, the model that supplies the other stages")
    usual = _STAGES[-2:] if args.base else _STAGES
    stages = usual if args.stages is None else args.stages
    if args.language_model and "language-model" not in stages:
        raise OsimlintError("--language-model needs the language-model stage; add it to --stages")
    language = find_model(args.base).language if args.base else args.language or "en"
    if args.language not in (None, language):
        raise OsimlintError(f"{args.base} is a model for {language}, not for {args.language}")
    args.language, args.stages, args.jobs = language, stages, args.jobs or usable_cores()
    args.word_lists = args.word_list or _WORD_LISTS
    train(Run(Options(*(getattr(args, field.name) for field in fields(Options)))))
    print(printable(f"The model is ready: osimlint --model {shlex.quote(str(args.out))} PATH"))
    return 0
