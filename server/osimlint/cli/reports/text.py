"""Findings for people: one a line, and on a terminal with the source line under each."""

from collections import defaultdict
from pathlib import Path

from osimlint.cli.console import paint, printable
from osimlint.cli.reports.report import CheckedFile, Report
from osimlint.codes import LISTED
from osimlint.engine.finding import Finding
from osimlint.prose.cells import cell_at
from osimlint.prose.excerpt import Span
from osimlint.wording import counted

_SHORTEST_LINE = 40


class ConciseReport(Report):
    def add(self, file: CheckedFile) -> None:
        for finding in file.findings:
            print(headline(file.path, finding))


class FullReport(Report):
    """A finding that recurs is shown once, and its other places are listed at the end."""

    def __init__(self) -> None:
        self._groups: dict[tuple[str, str], list[tuple[Path, Finding]]] = defaultdict(list)

    def add(self, file: CheckedFile) -> None:
        for finding in file.findings:
            (group := self._groups[finding.pair]).append((file.path, finding))
            if len(group) == 1:
                print(headline(file.path, finding), excerpt(file, finding), "", sep="\n")

    def finish(self, errors: list[str]) -> None:
        for (word, meant), (_, *others) in self._groups.items():
            if not others:
                continue
            times = counted(len(others), "more time")
            print(printable(f'"{word}" for "{meant}" comes up {times}:'))
            for path, each in others:
                context = printable(each.whereabouts.lstrip() or each.context)
                print(f"  {place(path, each)} {context}")
            if others[0][1].code != LISTED:
                print(printable(f'If it is right, add "{word}" to allow-words, or use -i.'))
            print()


def place(path: Path, finding: Finding) -> str:
    name = printable(str(path))
    # GitHub Actions takes a line that starts with two colons for a command.
    name = f"./{name}" if name.lstrip().startswith(":") else name
    return paint(f"{name}:{finding.position}:", "bold")


def headline(path: Path, finding: Finding) -> str:
    return f"{place(path, finding)} {printable(finding.message + finding.whereabouts)}"


def excerpt(file: CheckedFile, finding: Finding) -> str:
    """As much of each source line as fits the terminal, with carets under the finding."""
    others = f"; or {', '.join(finding.suggestions[1:])}" if finding.suggestions[1:] else ""
    document, (start, end) = file.document, finding.span
    text, index = document.text, None
    if finding.cell:
        cell = cell_at(document.cells, start)
        text, index = cell.source.text, cell.lines
        start, end = cell.offset_of(start), cell.offset_of(end)
    index = index or document.lines
    lines = dict.fromkeys(index.position(offset)[0] for offset in (start, end))
    marked = "\n".join(
        _marked_line(text, index.line_span(line), (start, end), f"{line:>5} | ") for line in lines
    )
    return f"{marked} {paint(printable(finding.code + others), 'dim')}"


def _marked_line(text: str, line: Span, found: Span, gutter: str) -> str:
    from shutil import get_terminal_size

    line_start, line_end = line
    word_end = min(found[1], line_end)
    word_start = word_end - len(text[max(found[0], line_start) : word_end].lstrip())
    word = _shown(text[word_start:word_end])
    room = max(_SHORTEST_LINE, get_terminal_size().columns - len(gutter) - _width(word) - 1)
    before = _shown(text[max(line_start, word_start - room - 1) : word_start])
    after = _shown(text[word_end : min(line_end, word_end + room + 1)])
    before = _cut(before[::-1], max(room // 2, room - _width(after)))[::-1]
    after = _cut(after, room - _width(before))
    carets = " " * _width(before) + paint("^" * _width(word), "red")
    return (
        f"{paint(gutter, 'dim')}{before}{paint(word, 'red')}{after}\n"
        f"{paint('| '.rjust(len(gutter)), 'dim')}{carets}"
    )


def _shown(text: str) -> str:
    return printable(text.replace("\t", " "))


def _cut(text: str, columns: int) -> str:
    if _width(text) <= columns:
        return text
    text = text[:columns]
    while text and _width(text) >= columns:
        text = text[:-1]
    return f"{text}…"


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return int(wcswidth(text))
