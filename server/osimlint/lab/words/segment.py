"""`osimlint segment`: cuts words into n-grams, syllables, morphemes or roots."""

import argparse
import json
import sys

from osimlint.cli.console import printable
from osimlint.errors import OsimlintError
from osimlint.lab.options import add_roots_options, project_model
from osimlint.lab.words.segmentation import SCHEMES, segmenter
from osimlint.project.sources import standard_input


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("words", nargs="*", metavar="WORD", help="default: the words on standard input")
    add("--scheme", choices=SCHEMES, default="morphemes", help="default: %(default)s")
    add("--format", choices=("text", "json"), default="text")
    add_roots_options(parser)


def run(args: argparse.Namespace) -> int:
    model = project_model(args)
    units_of = segmenter(
        args.scheme, model.folder, args.morpholex, language=model.language, wordnet=args.wordnet
    )
    words = (" ".join(args.words) if args.words else _standard_input()).split()
    if args.format == "json":
        print(json.dumps([{"word": word, "units": units_of(word)} for word in words]))
        return 0
    separator = " " if args.scheme == "ngrams" else ""  # Other units open with a mark.
    for word in words:
        print(printable(word), printable(separator.join(units_of(word))), sep="\t")
    return 0


def _standard_input() -> str:
    if sys.stdin.isatty():
        raise OsimlintError("give some words, as arguments or on standard input")
    return standard_input("standard input").text
