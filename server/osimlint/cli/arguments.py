"""The arguments that several commands take."""

import argparse
from pathlib import Path

from osimlint.codes import SENSITIVITIES
from osimlint.project.settings import LANGUAGE_CHOICES


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a number from 1 up, not {text!r}")
    return int(text)


def add_settings(parser: argparse.ArgumentParser) -> None:
    """The options that stand for keys of the configuration."""
    add = parser.add_argument
    add("--sensitivity", choices=SENSITIVITIES, help="higher finds more, with more false alarms")
    add("--language", choices=LANGUAGE_CHOICES, help="default: auto, which chooses for each block")
    add("--model", type=Path, metavar="PATH", help="a model or adaptation from osimlint train")


def given_settings(args: argparse.Namespace) -> dict[str, object]:
    keys = ("sensitivity", "language", "model")
    return {key: value for key in keys if (value := getattr(args, key))}
