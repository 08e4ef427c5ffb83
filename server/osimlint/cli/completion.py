"""`osimlint completion`: completes commands, options and paths in a shell."""

import argparse
import os

from argcomplete import autocomplete, shellcode, split_line
from argcomplete.completers import FilesCompleter

from osimlint.cli.main import commands_under, named_command, parser_for


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "fish"))


def run(args: argparse.Namespace) -> int:
    print(shellcode(["osimlint"], shell=args.shell))
    return 0


def complete() -> None:
    """Answer the script, which runs osimlint on each press of Tab, and exit."""
    words = split_line(os.environ["COMP_LINE"], int(os.environ["COMP_POINT"]))[3][1:]
    name = named_command(words)
    next_words = {
        (word := longer.split()[len(words)]): summary if longer.endswith(word) else ""
        for longer, summary in sorted(commands_under(words).items(), reverse=True)
    }
    takes_paths = name or not words or not next_words

    def commands_and_paths(prefix: str, **_: object) -> dict[str, str]:
        return dict.fromkeys(FilesCompleter()(prefix) if takes_paths else (), "") | next_words

    # The place in the line of the last word that is not the parser's to read.
    os.environ["_ARGCOMPLETE"] = str(1 + len(name.split()))
    autocomplete(
        parser_for(name),
        always_complete_options=False,
        default_completer=commands_and_paths,  # type: ignore[arg-type]
    )
