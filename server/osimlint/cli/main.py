"""Chooses a subcommand, and turns whatever stops it into a message and an exit code."""

import argparse
import io
import os
import sys
from importlib import import_module
from typing import NamedTuple, NoReturn

from osimlint import __version__
from osimlint.cli.console import complain, printable
from osimlint.errors import OsimlintError

_ERROR = 2
# What shells report for a process that SIGINT or SIGPIPE ends.
_INTERRUPTED = 130
_PIPE_CLOSED = 141


class Command(NamedTuple):
    summary: str
    module: str
    """Has `add_arguments(parser)` and `run(args) -> int`. Only the one that runs is imported."""
    extra: str | None = None


COMMANDS = {
    "check": Command("find words written in place of their look-alikes", "osimlint.cli.check"),
    "explain": Command("show why a word was or was not flagged", "osimlint.cli.explain"),
    "serve": Command("run the language server for an editor", "osimlint.cli.serve"),
    "completion": Command("print a shell's completion script", "osimlint.cli.completion"),
    "train": Command("build a model folder from a corpus", "osimlint.cli.train", "train"),
    "evaluate detector": Command(
        "score a model on labelled text", "osimlint.cli.evaluate_detector", "lab"
    ),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(_ERROR, f"{self.prog}: {printable(message)} (see {self.prog} --help)\n")


def build_parser() -> tuple[argparse.ArgumentParser, dict[str, argparse.ArgumentParser]]:
    """The top parser, and each subcommand's, as yet without its arguments."""
    parser = _Parser(
        prog="osimlint",
        usage="%(prog)s [COMMAND] [OPTION ...] [PATH ...]",
        description="Finds real words written in place of their look-alikes.",
        epilog="Without a command, osimlint runs check. For its options: osimlint check --help",
    )
    parser.add_argument("--version", action="version", version=f"osimlint {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", prog=parser.prog)
    return parser, {
        name: subparsers.add_parser(
            name, help=command.summary, description=command.summary, allow_abbrev=False
        )
        for name, command in COMMANDS.items()
    }


def main() -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = _run(sys.argv[1:])
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        return _PIPE_CLOSED
    except OsimlintError as error:
        complain(str(error))
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        _discard_output()
    except Exception:
        # Python's own exit code for a bug is 1, which would pass for findings.
        sys.excepthook(*sys.exc_info())
    return _ERROR


def _run(arguments: list[str]) -> int:
    parser, subparsers = build_parser()
    if arguments[:1] in (["-h"], ["--help"], ["--version"]):
        parser.parse_args(arguments[:1])
    named = (name for name in COMMANDS if name.split() == arguments[: len(name.split())])
    given = max(named, key=len, default="")
    name, arguments = given or "check", arguments[len(given.split()) :]
    command = COMMANDS[name]
    if "--pre-commit" in arguments:
        # pre-commit appends file names with no `--` before them.
        arguments = [_as_path(argument) for argument in arguments]
    try:
        module = import_module(command.module)
        module.add_arguments(subparsers[name])
        status: int = module.run(_parse(subparsers[name], arguments))
    except ModuleNotFoundError as error:
        if command.extra is None or (error.name or "").startswith("osimlint"):
            raise
        raise OsimlintError(
            f"{name} needs {error.name}, which comes with the {command.extra} extra; "
            f'in a clone of osimlint, run: pip install ".[{command.extra}]"'
        ) from error
    return status


def _parse(parser: argparse.ArgumentParser, arguments: list[str]) -> argparse.Namespace:
    args, left_over = parser.parse_known_args(arguments)
    # Left over are mistakes, and paths that follow an option which itself follows a path.
    return parser.parse_intermixed_args(arguments) if left_over else args


def _as_path(argument: str) -> str:
    is_file = argument.startswith("-") and os.path.lexists(argument)
    return f"./{argument}" if is_file else argument


def _discard_output() -> None:
    """Python flushes once more as it exits, which would fail again, and loudly."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
