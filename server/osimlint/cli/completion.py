"""`osimlint completion`: a script that completes commands, options and paths."""

import argparse
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import shtab

from osimlint.cli import check
from osimlint.cli.main import COMMANDS, build_parser


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "fish"))


def run(args: argparse.Namespace) -> int:
    parser, subparsers = build_parser()
    check.add_options(parser)
    for name, command in COMMANDS.items():
        with suppress(ModuleNotFoundError):  # Its extra is not installed.
            import_module(command.module).add_arguments(subparsers[name])
    for each in (parser, *subparsers.values()):
        for action in each._actions:
            if action.type is Path or action.metavar == "PATH":
                vars(action)["complete"] = shtab.FILE
    print(shtab.complete(parser, args.shell))
    return 0
