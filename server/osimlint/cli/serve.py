"""`osimlint serve`: the language server."""

import argparse
import gc


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--stdio", action="store_true", help="has no effect; accepted because some editors pass it"
    )


def run(args: argparse.Namespace) -> int:
    # Collections took a fifth of the imports' time. The defaults also stalled some edits of a long
    # document, whose many short-lived objects are freed without the collector.
    gc.set_threshold(100_000)
    from osimlint.lsp.lifetime import serve

    return serve()
