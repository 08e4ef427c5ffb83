"""The options by which research commands choose a language, a model, a space and an analyser."""

import argparse
from collections.abc import Callable
from pathlib import Path

from osimlint.errors import OsimlintError
from osimlint.languages.morphology import WORDNET
from osimlint.languages.profile import DEFAULT_LANGUAGE, known_languages
from osimlint.model.packs import ModelChoice
from osimlint.project.config import ConfigFinder

SHIPPED = Path("shipped")
SPACE_HELP = "a model or space folder, a word2vec or fastText file, or the word shipped"


def add_roots_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("resources").add_argument
    add_language_option(add)
    add("--model", type=Path, metavar="FOLDER", help="a model, which also sets the language")
    add("--morpholex", type=Path, metavar="FILE", help="find roots as the OSimUnr paper does")
    add_wordnet_option(add)


def add_language_option(add: Callable[..., object]) -> None:
    text = f"default: the project's, or else {DEFAULT_LANGUAGE}"
    add("--language", type=str.lower, choices=known_languages(), help=text)


def add_wordnet_option(add: Callable[..., object]) -> None:
    text = "WordNet's folder or KeNet's XML file (default: %(default)s)"
    add("--wordnet", type=Path, default=WORDNET, metavar="PATH", help=text)


def project_model(args: argparse.Namespace) -> ModelChoice:
    """The model that linting would use here, unless the options ask for another."""
    if args.model:
        return ModelChoice.of(args.language, args.model)
    config = ConfigFinder().for_folder(Path())
    language = args.language or config.language_for(None)
    if config.model and language in (None, (own := ModelChoice.of(None, config.model)).language):
        return own
    return ModelChoice.of(language, None)


def base_model(language: str | None, folder: Path | None) -> ModelChoice:
    """The model named, or else the installed one of the language named or of the project's."""
    if not (language or folder):
        language = ConfigFinder().for_folder(Path()).language_for(None)
    return ModelChoice.of(language, folder)


def find_space(path: Path, language: str | None) -> Path:
    if path.exists():
        return path
    if path == SHIPPED:
        return base_model(language, None).folder
    raise OsimlintError(f"{path}: no such file or folder")
