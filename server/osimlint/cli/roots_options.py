"""The options by which segment, related and dataset choose their analyser."""

import argparse
from pathlib import Path

from osimlint.detect.manifest import default_model_folder
from osimlint.lexicon.morphology import WORDNET
from osimlint.project.config import ConfigFinder


def add_roots_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("resources").add_argument
    add("--model", type=Path, metavar="FOLDER", help="a model, which also sets the language")
    add("--morpholex", type=Path, metavar="FILE", help="find roots as the OSimUnr paper does")
    add("--wordnet", type=Path, default=WORDNET, metavar="FOLDER", help="default: %(default)s")


def model_folder(args: argparse.Namespace) -> Path:
    """The model that linting would use here."""
    given: Path | None = args.model or ConfigFinder().for_folder(Path()).model
    return given or default_model_folder()
