"""Times `osimlint serve` as an editor sees it: python benchmarks/server.py PROSE.txt

Exits with 1 if a target is missed.
"""

import argparse
import asyncio
import os
import random
import statistics
import sys
import tempfile
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from time import perf_counter
from typing import Any

import psutil
from lsprotocol import types
from pygls.lsp.client import LanguageClient

from osimlint.languages.profile import OTHER_LANGUAGE
from osimlint.lsp.editor import STATUS
from osimlint.model.packs import unchecked_hint

SLIP = "It is one of the moist important questions."
SLIP_PLACE = types.Position(0, SLIP.index("moist"))
PARAGRAPH_WORDS = 80
SMALL_DOCUMENT_WORDS = 400
IDLE_SECONDS = 10
STARTS = 5
BURST = 50  # Keys between the pauses in which the text is checked.


class Session:
    def __init__(self, folder: Path, cache: int) -> None:
        self.cache = folder / f"cache-{cache}"
        self.folder = folder
        self.client = LanguageClient("benchmark", "1")
        self.versions: dict[str, int] = {}
        self.published: dict[tuple[str, int], asyncio.Event] = defaultdict(asyncio.Event)
        self.checked: dict[tuple[str, int], asyncio.Event] = defaultdict(asyncio.Event)

        @self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def published(params: Any) -> None:
            self.published[params.uri, params.version].set()

        @self.client.feature(types.WORKSPACE_CONFIGURATION)
        def configuration(_: Any) -> list[None]:
            return [None]

        @self.client.feature(STATUS)
        def status(params: Any) -> None:
            # A few words alone may be taken for another language. Any other reason spoils a timing.
            if params.reason and params.reason != unchecked_hint(OTHER_LANGUAGE):
                sys.exit(f"not checked: {params.reason}")
            if params.state != "checking":
                self.checked[params.uri, params.version].set()

    async def start(self) -> psutil.Process:
        command = str(Path(sys.executable).with_name("osimlint"))
        no_settings = os.environ | {
            "XDG_CONFIG_HOME": str(self.folder),
            "XDG_CACHE_HOME": str(self.cache),
        }
        await self.client.start_io(command, "serve", env=no_settings)
        kinds = types.ClientCodeActionLiteralOptions(types.ClientCodeActionKindOptions([]))
        actions = types.CodeActionClientCapabilities(code_action_literal_support=kinds)
        can = types.ClientCapabilities(
            types.WorkspaceClientCapabilities(configuration=True, apply_edit=True),
            types.TextDocumentClientCapabilities(code_action=actions),
        )
        await self.client.initialize_async(types.InitializeParams(can, process_id=os.getpid()))
        self.client.initialized(types.InitializedParams())
        [server] = psutil.Process().children()
        return server

    async def stop(self) -> None:
        await self.client.shutdown_async(None)
        self.client.exit(None)
        await self.client.stop()  # type: ignore[no-untyped-call]

    def open(self, name: str, lines: Sequence[str]) -> tuple[str, int]:
        uri = (self.folder / name).as_uri()
        self.versions[uri] = 1
        item = types.TextDocumentItem(uri, "markdown", 1, "\n".join(lines))
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return uri, 1

    def close(self, uri: str) -> None:
        target = types.TextDocumentIdentifier(uri)
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(target))

    def insert(self, uri: str, line: int, text: str) -> tuple[str, int]:
        self.versions[uri] += 1
        place = types.Position(line, 0)
        change = types.TextDocumentContentChangePartial(types.Range(place, place), text)
        target = types.VersionedTextDocumentIdentifier(version=self.versions[uri], uri=uri)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(target, [change]))
        return uri, self.versions[uri]


def markdown_lines(words: Sequence[str]) -> list[str]:
    """Wrapped paragraphs that end with a sentence where they can, under occasional headings."""
    lines = [SLIP, ""]
    paragraph: list[str] = []
    for count, word in enumerate(words, 1):
        paragraph.append(word)
        limit = PARAGRAPH_WORDS if word.endswith(".") else 2 * PARAGRAPH_WORDS
        if len(paragraph) >= limit or count == len(words):
            heading = [f"## Section {count}", ""] if count % 8 == 0 else []
            lines += [*textwrap.wrap(" ".join(paragraph), 80), "", *heading]
            paragraph = []
    return lines


def random_edits(lines: Sequence[str], words: Sequence[str]) -> Iterator[tuple[int, str]]:
    chance = random.Random(0)
    prose = [number for number, line in enumerate(lines) if number and line[:1].isalpha()]
    plain = [word for word in words if word.isalpha()]
    while True:
        yield chance.choice(prose), f"{chance.choice(plain)} "


async def code_action_times(session: Session, uri: str, kind: str, pause: float) -> list[float]:
    """For as long as the first check runs."""
    target, context = types.TextDocumentIdentifier(uri), types.CodeActionContext([], [kind])
    params = types.CodeActionParams(target, types.Range(SLIP_PLACE, SLIP_PLACE), context)
    times: list[float] = []
    while not times or not session.checked[uri, 1].is_set():
        began = perf_counter()
        if not await session.client.text_document_code_action_async(params):
            sys.exit(f"no {kind} was offered for: {SLIP}")
        times.append(perf_counter() - began)
        await asyncio.sleep(pause)
    return times


async def edit_time(session: Session, uri: str, line: int, text: str) -> float:
    began = perf_counter()
    await session.published[session.insert(uri, line, text)].wait()
    return perf_counter() - began


async def type_burst(session: Session, uri: str, line: int, words: Sequence[str]) -> None:
    """Last letter first, since each goes at the start of the line."""
    phrase = " ".join(words)[: BURST - 1] + " "
    versions = [session.insert(uri, line, letter) for letter in reversed(phrase)]
    await session.published[versions[-1]].wait()


async def open_and_close(session: Session, number: int, words: Sequence[str]) -> None:
    """Its number stands in every passage, so that none is in the server's cache."""
    start = number * SMALL_DOCUMENT_WORDS % len(words)
    some = list(words[start : start + SMALL_DOCUMENT_WORDS])
    some[::20] = [f"({number}) {word}" for word in some[::20]]
    opened = session.open(f"{number}.md", markdown_lines(some))
    await session.checked[opened].wait()
    session.close(opened[0])


async def idle_cpu(server: psutil.Process) -> float:
    await asyncio.sleep(2)
    before = sum(server.cpu_times()[:2])
    await asyncio.sleep(IDLE_SECONDS)
    return round(1000 * (sum(server.cpu_times()[:2]) - before))


def report(name: str, value: float, unit: str, target: float) -> bool:
    verdict = "met" if value <= target else "MISSED"
    print(f"{name:<44}{value:>8.1f} {unit:<3} target {target:g}: {verdict}", flush=True)
    return value <= target


def report_times(name: str, seconds: list[float], target: float) -> bool:
    times = sorted(1000 * each for each in seconds)
    met = report(f"{name}, 95th percentile", times[len(times) * 95 // 100], "ms", target)
    print(f"  {len(times)} timed: median {statistics.median(times):.1f}, slowest {times[-1]:.1f}")
    return met


async def measure(args: argparse.Namespace, words: list[str], folder: Path) -> bool:
    lines = markdown_lines(words[: args.words])
    edits = random_edits(lines, words)
    starts = []
    for number in range(1, STARTS + 1):
        session = Session(folder, number)
        began = perf_counter()
        server = await session.start()
        uri, _ = opened = session.open("long.md", lines)
        await session.published[opened].wait()
        starts.append(1000 * (perf_counter() - began))
        if number < STARTS:
            await session.stop()
    name = f"first diagnostics, median of {STARTS} starts"
    met = [report(name, statistics.median(starts), "ms", 1000)]
    times, saves = await asyncio.gather(
        code_action_times(session, uri, "quickfix", 0.1),
        code_action_times(session, uri, "source.fixAll", 1),
    )
    met.append(report_times("fix on save during a check", saves, 100))
    met.append(report_times("code action during a check", times, 20))
    print(f"  the first check of {args.words:,} words ended after {perf_counter() - began:.1f} s")

    times = [await edit_time(session, uri, *next(edits)) for _ in range(args.timed_edits)]
    met.append(report_times("edit", times, 50))
    # The system counts CPU time in ticks of 10 ms, so one tick cannot be told from none.
    met.append(report(f"CPU time in {IDLE_SECONDS} idle seconds", await idle_cpu(server), "ms", 10))

    sizes = [server.memory_info().rss]
    for number in range(args.edits // BURST):
        some = [words[at % len(words)] for at in range(number * BURST, (number + 1) * BURST)]
        await type_burst(session, uri, next(edits)[0], some)
        sizes.append(server.memory_info().rss)
    for number in range(args.documents):
        await open_and_close(session, number, words)
        sizes.append(server.memory_info().rss)
    name = f"most memory in {args.edits:,} edits, {args.documents} documents"
    met.append(report(name, max(sizes) / 1e6, "MB", 450))
    await session.stop()

    session, began = Session(folder, STARTS), perf_counter()
    await session.start()
    await session.checked[session.open("long.md", lines)].wait()
    met.append(report("all findings, in a new server", 1000 * (perf_counter() - began), "ms", 1500))
    await session.stop()
    return all(met)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="English prose in UTF-8, to build documents from")
    parser.add_argument("--words", type=int, default=100_000, help="the long document's size")
    parser.add_argument("--timed-edits", type=int, default=200)
    parser.add_argument("--edits", type=int, default=10_000, help="made before memory is measured")
    parser.add_argument("--documents", type=int, default=200, help="opened and closed before that")
    args = parser.parse_args()
    if min(args.words, args.timed_edits) < 1:
        parser.error("--words and --timed-edits must be at least 1")
    try:
        with args.text.open(encoding="utf-8", errors="replace") as file:
            words = file.read(20 * args.words).split()
    except OSError as error:
        parser.error(f"{args.text}: {error.strerror}")
    if len(words) < args.words:
        parser.error(f"{args.text} has only {len(words):,} words; pass a smaller --words")
    with tempfile.TemporaryDirectory() as folder:
        return 0 if asyncio.run(measure(args, words, Path(folder))) else 1


if __name__ == "__main__":
    sys.exit(main())
