"""Times each way into osimlint, whole process and with an empty cache.

    python benchmarks/interfaces.py TEXT_FILE LINE

The file holds one paragraph a line, in the language of LINE, which should have an error.
"""

import argparse
import asyncio
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from scale import FILES, take_paragraphs
from server import Session
from timing import measure

from osimlint.cli.table import table

PAGE_WORDS = 500
SHORT_RUNS = 5
API = "import osimlint, sys; list(map(osimlint.Linter().check_file, sys.argv[1:]))"
COMMANDS = {
    "command": ["osimlint"],
    "hook": ["osimlint", "--pre-commit"],
    "Python API": [sys.executable, "-c", API],
}


async def serve(texts: list[str], folder: Path) -> float:
    session, began = Session(folder, 0), perf_counter()
    await session.start()
    for number, text in enumerate(texts):
        await session.checked[opened := session.open(f"{number}.md", [text])].wait()
        session.close(opened[0])
    seconds = perf_counter() - began
    await session.stop()
    return seconds


def seconds_for(interface: str, texts: list[str]) -> float:
    with TemporaryDirectory() as name:
        folder, files = Path(name), [f"{number}.md" for number in range(len(texts))]
        for file, text in zip(files, texts, strict=True):
            (folder / file).write_text(text, encoding="utf-8")
        if interface == "server":
            return asyncio.run(serve(texts, folder))
        return measure([*COMMANDS[interface], *files], folder, folder / "cache")[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path)
    parser.add_argument("line")
    parser.add_argument("--words", type=int, default=25_000, help="in the long text")
    args = parser.parse_args()
    page, long = ("\n\n".join(take_paragraphs(args.text, x)) for x in (PAGE_WORDS, args.words))
    words, size = long.split(" "), long.count(" ") // FILES
    cases = {
        "a line": ([args.line], SHORT_RUNS),
        f"{PAGE_WORDS} words": ([page], SHORT_RUNS),
        f"{args.words:,} words": ([long], 1),
        f"{FILES:,} files": ([" ".join(words[at * size :][:size]) for at in range(FILES)], 1),
    }
    rows = [("seconds", *cases)]
    for interface in (*COMMANDS, "server"):
        times = (
            median(seconds_for(interface, texts) for _ in range(runs))
            for texts, runs in cases.values()
        )
        rows.append((interface, *(f"{each:.2f}" for each in times)))
    print(table(rows))


if __name__ == "__main__":
    main()
