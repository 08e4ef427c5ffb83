"""`osimlint serve`: the language server."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--stdio", action="store_true", help="has no effect; accepted because some editors pass it"
    )


def run(args: argparse.Namespace) -> int:
    from osimlint.lsp.lifetime import serve

    return serve()
