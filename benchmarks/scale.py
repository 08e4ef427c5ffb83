"""Times the command on unchanged files, after a small edit, and on ever longer files.

    python benchmarks/scale.py CORPUS_FILE [--parts unchanged edit paragraphs line] [--words N]

The corpus, plain or .xz, holds one paragraph a line. No paragraph is used twice.
"""

import argparse
import lzma
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import Measures, measure, medians

FILES = 1000
REPEATS = 5
GROWTH = 10


def take_paragraphs(corpus: Path, words: int) -> list[str]:
    taken: dict[str, None] = {}
    with (lzma.open if corpus.suffix == ".xz" else open)(corpus, "rt", encoding="utf-8") as lines:
        for line in map(str.strip, lines):
            if line and line not in taken:
                taken[line] = None
                if (words := words - len(line.split())) <= 0:
                    return list(taken)
    raise SystemExit(f"{corpus} is {words:,} words too short")


Rows = Iterator[tuple[str, Measures]]


def check(folder: Path, cache: str = ".cache") -> Measures:
    return measure(["osimlint"], folder, folder / cache)


def unchanged(folder: Path, corpus: Path, words: int) -> Rows:
    paragraphs = take_paragraphs(corpus, words)
    for number in range(FILES):
        share = paragraphs[
            len(paragraphs) * number // FILES : len(paragraphs) * (number + 1) // FILES
        ]
        (file := folder / f"{number // 25}/{number}.md").parent.mkdir(exist_ok=True)
        file.write_text("\n\n".join([f"# Page {number}", *share]), encoding="utf-8")
    (folder / ".gitignore").write_text("build/\n*.tmp\n")
    (folder / "osimlint.toml").write_text('exclude = ["drafts/"]\n')
    yield f"{FILES:,} files, first run", check(folder)
    yield f"{FILES:,} files, unchanged", medians([check(folder) for _ in range(REPEATS)])


def edit(folder: Path, corpus: Path, words: int) -> Rows:
    paragraphs = take_paragraphs(corpus, words)

    def run_after_edit(number: int) -> Measures:
        paragraphs[len(paragraphs) * number // (REPEATS + 1)] += " That is all for now."
        (folder / "a.md").write_text("\n\n".join(paragraphs), encoding="utf-8")
        return check(folder)

    first, *later = map(run_after_edit, range(REPEATS + 1))
    yield f"{words:,} words, first run", first
    yield f"{words:,} words, one paragraph changed", medians(later)


def growth(folder: Path, corpus: Path, words: int, *, one_line: bool) -> Rows:
    runs = []
    for size in (words, words * GROWTH):
        text = "\n\n".join(take_paragraphs(corpus, size))
        if one_line:
            text = " ".join(re.sub(r"[.!?…]", "", text).split())
        (folder / "a.txt").write_text(text, encoding="utf-8")
        runs.append(check(folder, f".cache-{size}"))
        yield f"{size:,} words {'on one line' if one_line else 'in paragraphs'}", runs[-1]
    wall, cpu, peak = (large / small for small, large in zip(*runs, strict=True))
    yield "  growth", (wall, cpu, peak)


PARTS = {
    "unchanged": unchanged,
    "edit": edit,
    "paragraphs": partial(growth, one_line=False),
    "line": partial(growth, one_line=True),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--words", type=int, default=100_000, help="growth starts from this size")
    args = parser.parse_args()
    print(f"{'case':40} {'seconds':>8} {'CPU seconds':>12} {'peak MB':>8}")
    for part in args.parts:
        with TemporaryDirectory() as folder:
            for case, (wall, cpu, peak) in PARTS[part](Path(folder), args.corpus, args.words):
                print(f"{case:40} {wall:8.2f} {cpu:12.2f} {peak:8.1f}", flush=True)


if __name__ == "__main__":
    main()
