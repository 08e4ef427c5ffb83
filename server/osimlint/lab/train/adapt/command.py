"""`osimlint train adapt`: fits a model to a team's own documents."""

import argparse
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn

from osimlint.cli.console import complain, printable
from osimlint.errors import OsimlintError
from osimlint.lab.options import add_language_option, base_model
from osimlint.model.adaptation import Adaptation
from osimlint.model.packs import find_model, installed_pack
from osimlint.project.config import ConfigFinder
from osimlint.project.discovery import Discovery
from osimlint.project.sources import load_source
from osimlint.prose.errors import NotProseError
from osimlint.prose.formats import read_prose


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("corpus", nargs="+", type=Path, metavar="CORPUS", help="files and folders, as for check")
    add("--out", type=Path, required=True, metavar="FILE", help="where the adaptation goes")
    add("--from", type=Path, dest="base", metavar="FOLDER", help="default: the language's model")
    add_language_option(add)


def run(args: argparse.Namespace) -> int:
    from osimlint.lab.train.adapt.support import adapt

    base = base_model(args.language, args.base)
    if args.out.is_dir():
        raise OsimlintError(f"{args.out} is a folder; remove it, or choose another --out")
    if args.out.exists():
        find_model(args.out)  # Only an earlier adaptation may be overwritten.
    support, words = adapt(_blocks(args.corpus), base.language, base.folder)
    args.out.parent.mkdir(parents=True, exist_ok=True)
    is_pack = base.folder == installed_pack(base.language)
    Adaptation(base.language, support, None if is_pack else base.folder).save(args.out)
    print(f"Read {words:,} words, and learned {len(support):,} words and pairs.")
    print(printable(f"The model is ready: osimlint --model {shlex.quote(str(args.out))} PATH"))
    return 0


def _blocks(corpus: list[Path]) -> Iterator[str]:
    for target in Discovery(ConfigFinder({}, "command line"), _fail).find(corpus):
        try:
            prose = read_prose(load_source(target.path).text, target.format, target.path)
        except NotProseError as error:
            if not target.walked_from:
                raise
            complain(f"skipped {error}")
        else:
            yield from (block.text for block in prose.blocks)


def _fail(message: str) -> NoReturn:
    raise OsimlintError(message)
