"""Counts which language is chosen for text whose language is known.

    python benchmarks/languages.py CORPUS_FOLDER... [--catalogues /usr/share/locale] [--show]

A corpus folder is named by its language's code. Only its held-out documents count. Other
languages come from gettext catalogues, whose translations of five words or more stand alone.
"""

import argparse
import gettext
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from osimlint.cli.table import table
from osimlint.lab.corpus import documents, find_shards
from osimlint.languages.identification import _evidence, choose_languages
from osimlint.languages.profile import OTHER_LANGUAGE, known_languages
from osimlint.prose.block import normalise
from osimlint.prose.words import SENTENCE_END, find_words

CHOICES = (*known_languages(), OTHER_LANGUAGE)
OTHERS = "az ca cs da de es et eu fi fr hu id is it nl pl pt ro sq sv"


def sentences(paragraph: str) -> Iterator[str]:
    start = 0
    for end in [*(found.end() for found in SENTENCE_END.finditer(paragraph)), len(paragraph)]:
        if start < end:
            yield paragraph[start:end].strip()
        start = end


def samples(folder: Path) -> dict[str, list[list[str]]]:
    """Documents, under the name of the row that they count for."""
    whole = [
        [normalise(paragraph) for paragraph in document]
        for shard in find_shards([folder])
        for document in documents(shard, held_out=True)
    ]
    alone = dict.fromkeys(each for document in whole for one in document for each in sentences(one))
    sized = [(len(find_words(each)), each) for each in alone]
    return {
        "paragraphs in their documents": whole,
        "lone sentences, 6 words or more": [[each] for size, each in sized if size >= 6],
        "lone sentences, 3 to 5 words": [[each] for size, each in sized if 3 <= size < 6],
        "lone sentences, 3 words or more, all ASCII": [
            [each] for size, each in sized if size >= 3 and each.isascii()
        ],
    }


def translations(folder: Path) -> list[list[str]]:
    texts: set[str] = set()
    for file in folder.glob("LC_MESSAGES/*.mo"):
        with file.open("rb") as stream:
            try:
                texts.update(gettext.GNUTranslations(stream)._catalog.values())
            except ValueError, LookupError:
                continue
    return [[text] for text in sorted(map(normalise, texts)) if len(find_words(text)) >= 5]


def row(name: str, texts: list[list[str]], right: str, show: bool) -> list[str]:
    _evidence.cache_clear()  # The rows share sentences.
    began = time.process_time()
    chosen = [choose_languages(blocks) for blocks in texts]
    seconds = time.process_time() - began
    blocks = [block for document in texts for block in document]
    languages = [language for document in chosen for language in document]
    wrong = [block for block, language in zip(blocks, languages, strict=True) if language != right]
    for block in wrong if show else ():
        print(f"{name}: {block[:200]}")
    words = sum(len(block.split()) for block in blocks)
    counts = Counter(languages)
    shares = [f"{counts[code] / len(blocks):.2%}" for code in CHOICES]
    return [name, f"{len(blocks):,}", f"{len(wrong):,}", *shares, f"{words / seconds:,.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--catalogues", type=Path)
    parser.add_argument("--show", action="store_true", help="print each wrong choice")
    args = parser.parse_args()
    rows = [["text", "blocks", "wrong", *CHOICES, "words a CPU second"]]
    for folder in args.corpora:
        rows += [
            row(f"{folder.name}: {name}", texts, folder.name, args.show)
            for name, texts in samples(folder).items()
            if texts
        ]
    if args.catalogues:
        others = {code: translations(args.catalogues / code) for code in OTHERS.split()}
        rows += [
            row(code, texts, OTHER_LANGUAGE, args.show) for code, texts in others.items() if texts
        ]
    print(table(rows))


if __name__ == "__main__":
    main()
