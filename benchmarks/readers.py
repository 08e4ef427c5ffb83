"""Compares each reader with its format's reference parser, on real documents.

    python benchmarks/readers.py FOLDER... [--worst 20] [--cache FOLDER]

It needs pandoc, and on NODE_PATH the npm packages @asciidoctor/core for AsciiDoc, and remark,
remark-mdx, remark-gfm and remark-frontmatter for MDX.

Words are counted document by document. A word of the reference's prose is lost if the reader gives
it fewer times. A word of its code is taken for prose if the reader gives it more times than the
reference has it outside code, and next to the same word as in the code. A parser may drop the
argument of a command that it does not know, so that pair of words must also be read more times than
the source has it outside code. `--as-text` is the control: it reads the files as plain text.
"""

import argparse
import json
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import pairwise
from pathlib import Path

import reference_parsers
from reference_parsers import CODE, PARSERS, UNKNOWN

from osimlint.cli.table import table
from osimlint.errors import OsimlintError
from osimlint.project.sources import load_source
from osimlint.prose.block import normalise
from osimlint.prose.formats import Format, format_for_path, format_named, read_prose
from osimlint.prose.words import CODE as CONTEXT
from osimlint.prose.words import find_words

# A word, and whether it is code.
Word = tuple[str, bool]
# How many words of a passage differ, its file, and those words.
Difference = tuple[int, Path, str]


@dataclass
class Tally:
    documents: int = 0
    prose: int = 0
    code: int = 0
    lost: list[Difference] = field(default_factory=list)
    taken: list[Difference] = field(default_factory=list)


def words_of(passage: str) -> list[Word]:
    return [
        (word.text.lower(), bool(index % 2))
        for index, part in enumerate(passage.split(CODE))
        for word in find_words(normalise(part).replace("`", "'"))
    ]


def prose_of(passage: list[Word]) -> list[str]:
    return [word for word, is_code in passage if not is_code]


def pairs_of(words: list[str]) -> list[tuple[str, str]]:
    """A word that is alone in its passage has the passage's edges for neighbours."""
    return list(pairwise(words)) if len(words) != 1 else [("", words[0])]


def lost_words(reference: list[list[str]], ours: list[list[str]], text: str) -> Iterator[list[str]]:
    # Words that the parser made up, such as "Figure" or a macro's text, are not there to be read.
    written = Counter(re.findall(r"[^\W\d_]+(?:'[^\W\d_]+)*", normalise(text).lower()))
    missing = Counter(word for passage in reference for word in passage) & written
    missing -= Counter(word for passage in ours for word in passage)
    our_pairs = {pair for passage in ours for pair in pairs_of(passage)}

    def share_read(passage: list[str]) -> float:
        pairs = pairs_of(passage)
        return sum(pair in our_pairs for pair in pairs) / len(pairs)

    # The passages least like any of the reader's are blamed first.
    for passage in sorted(filter(None, reference), key=share_read):
        yield [word for word in passage if take(missing, word)]


def taken_words(
    reference: list[list[Word]], unknown: list[list[Word]], ours: list[list[str]], text: str
) -> Iterator[list[str]]:
    # A manual may show an environment's source, and then use the environment.
    prose = [prose_of(passage) for passage in reference + unknown]
    spare = Counter(word for passage in ours for word in passage)
    spare -= Counter(word for passage in prose for word in passage)
    spare_pairs = Counter(pair for passage in ours for pair in pairs_of(passage))
    outside_code = Counter(pairwise(word for word, _ in words_of(text)))
    for passage in reference:
        outside_code.subtract((a, b) for (a, is_a), (b, is_b) in pairwise(passage) if is_a or is_b)
    spare_pairs -= outside_code | Counter(pair for passage in prose for pair in pairs_of(passage))
    for passage in reference:
        pairs = pairs_of([word for word, _ in passage])
        read = {index for index, pair in enumerate(pairs) if take(spare_pairs, pair)}
        yield [
            word
            for index, (word, is_code) in enumerate(passage)
            if is_code and (index in read or index - 1 in read) and take(spare, word)
        ]


def take(counts: Counter, key: object) -> bool:
    if counts[key] <= 0:
        return False
    counts[key] -= 1
    return True


def reference_passages(path: Path, format: Format, cache: Path | None) -> list[str]:
    if cache is None:
        return PARSERS[format.name](path)
    parsers = Path(reference_parsers.__file__).read_bytes()
    file = cache / sha256(parsers + format.name.encode() + path.read_bytes()).hexdigest()
    if not file.exists():
        cache.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(PARSERS[format.name](path)))
    return json.loads(file.read_text())


def compare(path: Path, format: Format, tally: Tally, options: argparse.Namespace) -> None:
    text = load_source(path).text
    passages = [
        passage.split(UNKNOWN) for passage in reference_passages(path, format, options.cache)
    ]
    reference = [words_of((CODE * 2).join(parts[::2])) for parts in passages]
    unknown = [words_of(part) for parts in passages for part in parts[1::2]]
    prose = [prose_of(passage) for passage in reference]
    try:
        blocks = read_prose(text, format_named("text") if options.as_text else format, path).blocks
    except OsimlintError as error:
        print(f"{path}: refused, so all its prose is lost: {error}", file=sys.stderr)
        blocks = []
    ours = [prose_of(words_of(CONTEXT.sub(CODE * 2, block.text))) for block in blocks]
    tally.documents += 1
    tally.prose += sum(map(len, prose))
    tally.code += sum(is_code for passage in reference for _, is_code in passage)
    tally.lost += [(len(w), path, " ".join(w)) for w in lost_words(prose, ours, text) if w]
    taken = taken_words(reference, unknown, ours, text)
    tally.taken += [(len(w), path, " ".join(w)) for w in taken if w]


def share(differences: list[Difference], total: int) -> str:
    return f"{sum(count for count, _, _ in differences) / max(total, 1):.2%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("paths", nargs="+", type=Path, help="documents, or folders of them")
    parser.add_argument("--worst", type=int, default=0, help="how many differences to list")
    parser.add_argument("--cache", type=Path, help="a folder to keep the references' results in")
    parser.add_argument("--as-text", action="store_true", help="use the plain text reader")
    options = parser.parse_args()
    tallies: dict[str, Tally] = {}
    for path in sorted(file for given in options.paths for file in (given, *given.rglob("*"))):
        if path.is_file() and (format := format_for_path(path)) and format.name in PARSERS:
            try:
                compare(path, format, tallies.setdefault(format.name, Tally()), options)
            except (subprocess.SubprocessError, OsimlintError) as error:
                reason = (getattr(error, "stderr", None) or b"").decode() or error
                print(f"{path}: left out: {normalise(str(reason))[:120]}", file=sys.stderr)
    rows = [["Type", "Documents", "Prose words", "Lost", "Code words", "Taken for prose"]]
    for name, tally in tallies.items():
        for label, differences in ("lost", tally.lost), ("taken", tally.taken):
            for count, path, words in sorted(differences, reverse=True)[: options.worst]:
                print(f"{path}: {count} {label}: {words[:120]}")
        lost, taken = share(tally.lost, tally.prose), share(tally.taken, tally.code)
        rows.append(
            [name, f"{tally.documents:,}", f"{tally.prose:,}", lost, f"{tally.code:,}", taken]
        )
    print(table(rows))


if __name__ == "__main__":
    main()
