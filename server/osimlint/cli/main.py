"""Chooses a subcommand, and turns whatever stops it into a message and an exit code."""

import argparse
import atexit
import gc
import io
import os
import sys
from contextlib import nullcontext
from importlib import import_module
from itertools import takewhile
from types import ModuleType
from typing import NamedTuple, NoReturn

from osimlint import __version__
from osimlint.cli.console import complain, printable
from osimlint.cores import one_blas_thread
from osimlint.errors import OsimlintError

_ERROR = 2
# What shells report for a process that SIGINT or SIGPIPE ends.
_INTERRUPTED = 130
_PIPE_CLOSED = 141


class Command(NamedTuple):
    summary: str
    module: str
    """Has `add_arguments(parser)` and `run(args) -> int`. Only the one that runs is imported."""
    extra: str = "lab"
    """For a research command, the extra that installs its libraries."""

    def load(self) -> ModuleType:
        return import_module(f"osimlint.{self.module}")


WRITERS_COMMANDS = {
    "check": Command("find words written in place of their look-alikes", "cli.check"),
    "explain": Command("show why a word was or was not flagged", "cli.explain"),
    "train adapt": Command("fit a model to a team's own documents", "lab.train.adapt.command"),
    "serve": Command("run the language server for an editor", "cli.serve"),
    "completion": Command("print a shell's completion script", "cli.completion"),
}
RESEARCH_COMMANDS = {
    "related": Command("compare two words, or list a word's neighbours", "lab.words.related"),
    "segment": Command("cut words into morphemes or other units", "lab.words.segment"),
    "train": Command("build a model folder from a corpus", "lab.train.command", "train"),
    "train space": Command("train word vectors on a corpus", "lab.train.space.command"),
    "dataset": Command("generate unrelated look-alike pairs", "lab.dataset.command"),
    "evaluate space": Command("score word vectors on pairs", "lab.evaluate.space.command"),
    "evaluate detector": Command("score a model on labelled text", "lab.evaluate.detector.command"),
    "study affixes": Command("cluster the vectors of suffixes", "lab.studies.affixes.command"),
    "study derivation": Command(
        "compare derivation from words and roots", "lab.studies.derivation.command"
    ),
    "study senses": Command("disambiguate every word's sense", "lab.studies.senses.command"),
    "study inflection": Command(
        "learn nouns' roots, suffixes and cases", "lab.studies.inflection.command", "train"
    ),
}
COMMANDS = WRITERS_COMMANDS | RESEARCH_COMMANDS


class _Parser(argparse.ArgumentParser):
    """Lists the commands, which are not argparse's own subcommands for two reasons.

    Those cannot stand beside paths: with `train space`, `train a.txt` is an "invalid choice".
    And importing every command to build its parser takes 0.15 s, a fifth of a short run.
    """

    commands: dict[str, str]

    def format_help(self) -> str:
        parts = [super().format_help()]
        width = max(map(len, self.commands), default=0)
        for heading, group in (
            ("commands (each has its own --help)", WRITERS_COMMANDS),
            ("research commands", RESEARCH_COMMANDS),
        ):
            if names := [name for name in group if name in self.commands]:
                parts.append(f"\n{heading}:\n")
                parts += [f"  {name:{width}}  {group[name].summary}\n" for name in names]
        return "".join(parts)

    def error(self, message: str) -> NoReturn:
        self.exit(_ERROR, f"{self.prog}: {printable(message)} (see {self.prog} --help)\n")


def named_command(words: list[str]) -> str:
    """The longest name of a command that the words open with, or nothing."""
    named = (name for name in COMMANDS if name.split() == words[: len(name.split())])
    return max(named, key=len, default="")


def commands_under(words: list[str]) -> dict[str, str]:
    """The summaries of the commands whose names go on from these words."""
    opening = "".join(f"{word} " for word in words)
    return {name: each.summary for name, each in COMMANDS.items() if name.startswith(opening)}


def parser_for(name: str) -> argparse.ArgumentParser:
    """A command's parser. With no name it is that of check, with help on the whole program."""
    command = COMMANDS[name or "check"]
    parser = _Parser(prog=f"osimlint {name}".strip(), allow_abbrev=False)
    command.load().add_arguments(parser)
    if not name:
        parser.usage = "osimlint [COMMAND] [OPTION ...] [PATH ...]"
        parser.add_argument("--version", action="version", version=f"osimlint {__version__}")
    parser.description = parser.description or command.summary
    parser.commands = commands_under(name.split())
    return parser


def main() -> int:
    atexit.register(gc.freeze)  # Collecting the model at exit would add a tenth to a short run.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A terminal has its own encoding. Elsewhere, Windows would use a code page.
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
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
    if "_ARGCOMPLETE" in os.environ:
        COMMANDS["completion"].load().complete()
    name = named_command(arguments)
    if name:
        _point_out_ambiguity(name, arguments)
    elif arguments and not os.path.lexists(arguments[0]):
        _catch_misnamed_command(arguments)
    arguments = arguments[len(name.split()) :]
    if "--pre-commit" in arguments:
        # pre-commit appends file names with no `--` before them.
        arguments = [_as_path(argument) for argument in arguments]
    command = COMMANDS[name or "check"]
    try:
        with nullcontext() if name in RESEARCH_COMMANDS else one_blas_thread(owns_process=True):
            status: int = command.load().run(_parse(parser_for(name), arguments))
    except ModuleNotFoundError as error:
        if name not in RESEARCH_COMMANDS or (error.name or "").startswith("osimlint"):
            raise
        raise OsimlintError(
            f"{name} needs {error.name}, which comes with the {command.extra} extra; "
            f'in a clone of osimlint, run: pip install ".[{command.extra}]"'
        ) from error
    return status


def _point_out_ambiguity(name: str, arguments: list[str]) -> None:
    """A command wins over a path, so that a new file never changes what a script does."""
    before_options = takewhile(lambda argument: not argument.startswith("-"), arguments)
    if all(map(os.path.lexists, before_options)):
        path = arguments[0]
        complain(f"running the command {name}; to check the path {path}, write ./{path}")


def _catch_misnamed_command(arguments: list[str]) -> None:
    """For a first argument that is neither a whole command nor a path that exists."""
    first = arguments[0]
    if group := commands_under([first]):
        parser = _Parser(prog=f"osimlint {first}", usage="%(prog)s COMMAND ...")
        parser.commands = group
        parser.parse_known_args(arguments[1:])
        parser.error(f"expected {' or '.join(name.split()[1] for name in group)} after {first}")
    if first.isalpha():
        from difflib import get_close_matches

        for near in get_close_matches(first, {name.split()[0] for name in COMMANDS}, n=1):
            complain(f"{first} is not a command; did you mean {near}?")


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
