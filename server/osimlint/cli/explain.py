"""`osimlint explain`: the evidence for and against one word."""

import argparse
import re
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from osimlint.cli.arguments import add_settings, given_settings
from osimlint.cli.console import complain, paint, printable
from osimlint.cli.table import table
from osimlint.engine.cache import Cache, default_cache_file
from osimlint.engine.document import Document
from osimlint.engine.linter import Linter
from osimlint.errors import OsimlintError
from osimlint.languages.morphology import morphology_of
from osimlint.model.packs import unchecked_hint
from osimlint.project.config import ConfigFinder
from osimlint.project.file_types import type_of_named_file
from osimlint.project.sources import load_source
from osimlint.prose.block import normalise
from osimlint.prose.formats import format_named
from osimlint.prose.words import find_words

if TYPE_CHECKING:
    from osimlint.detect.explanation import Explanation

_PLACE = re.compile(r"(.+):(\d{1,9}):(\d{1,9}):?")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("target", nargs="+", metavar="FILE:LINE:COLUMN | SENTENCE")
    add("--word", help="the word of the sentence to explain (default: the most suspect ones)")
    add_settings(parser)


def run(args: argparse.Namespace) -> int:
    configs, target = ConfigFinder(given_settings(args), "command line"), " ".join(args.target)
    if (place := _PLACE.fullmatch(target)) and (" " not in target or Path(place[1]).exists()):
        path = Path(place[1])
        text = load_source(path).text
        config = configs.for_path(path)
        document = Document(text, type_of_named_file(path, config), config, path)
        places = list(_word_at(document, int(place[2]), int(place[3])))
    else:
        document = Document(target, format_named("text"), configs.for_folder(Path()))
        places = list(_words_of(document, args.word))
        if not places:
            raise OsimlintError(f"the sentence holds no word {args.word or 'of prose'} to explain")

    with closing(Cache(default_cache_file())) as cache:
        linter = Linter(cache=cache)
        check = linter.start(document)
        linter.read(check.work())
    for language in document.unchecked:
        complain(unchecked_hint(language))
    if places and all(document.languages[block] in document.unchecked for block, _ in places):
        print("Nothing is checked there: its language has no pack installed.")
        return 0
    explained = {
        document.prose.blocks[block].source_span(offset, offset + 1)[0]: explanation
        for block, offset in places
        if (explanation := check.explanation(block, offset))
    }
    shown = [start for start, each in explained.items() if each.flagged or args.word]
    closest = sorted(explained, key=lambda start: -explained[start].confidence)[:1]
    reported = {finding.start for finding in check.findings()}
    texts = ["\n".join(_lines(explained[start], start in reported)) for start in shown or closest]
    print("\n\n".join(texts) or "Nothing is checked there: it is not a word of prose.")
    return 0


def _word_at(document: Document, line: int, column: int) -> Iterator[tuple[int, int]]:
    offset = document.lines.offset(line, column)
    if document.lines.position(offset) != (line, column):
        raise OsimlintError(f"{document.path} has no line {line} with a column {column}")
    if place := document.locate(offset):
        block = document.prose.blocks[place[0]]
        for word in find_words(block.text):
            if (
                word.start <= place[1] < word.end
                and block.source_span(word.start, word.end)[0] <= offset
            ):
                yield place[0], word.start


def _words_of(document: Document, wanted: str | None) -> Iterator[tuple[int, int]]:
    for number, block in enumerate(document.prose.blocks):
        fold = morphology_of(document.languages[number]).fold
        for word in find_words(block.text):
            if wanted is None or fold(word.text) == fold(normalise(wanted)):
                yield number, word.start


def _lines(explanation: Explanation, reported: bool) -> Iterator[str]:
    yield paint(printable(explanation.summary), "bold")
    if explanation.flagged and not reported:
        yield "It is not reported, because of the configuration, the baseline or an ignore comment."
    if not explanation.candidates:
        return
    yield f"\ncontext: {', '.join(explanation.context) or 'no other content words'}\n"
    rows = [
        (
            "word",
            "roots",
            "error type",
            "fit",
            "tagger",
            "language model",
            "confidence",
            "related to",
        ),
        (
            *(explanation.word, explanation.roots, "as written", f"{explanation.fit:.2f}"),
            *("", "", "", ", ".join(explanation.related)),
        ),
    ]
    rows += [
        (
            *(each.word, each.roots, each.error_type),
            "" if each.fit is None else f"{each.fit:.2f}",
            "" if each.margin is None else f"{each.margin:+.1f}",
            *(f"{each.log_ratio:+.1f}", f"{each.confidence:.0%}", ", ".join(each.related)),
        )
        for each in explanation.candidates
    ]
    yield table(rows)
