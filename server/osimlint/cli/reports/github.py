"""Workflow commands that GitHub Actions shows as annotations, and its job summary."""

import os
from pathlib import Path

from osimlint.cli.console import printable
from osimlint.cli.reports.report import CheckedFile, Report, in_workspace
from osimlint.wording import counted

_MOST_LINES, _LONGEST_LINE = 800, 300  # A summary may have 1 MiB.
_MESSAGE_ESCAPES = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_PROPERTY_ESCAPES = {**_MESSAGE_ESCAPES, ":": "%3A", ",": "%2C"}


class GitHubReport(Report):
    def __init__(self) -> None:
        self._lines: list[str] = []

    def add(self, file: CheckedFile) -> None:
        for finding in file.findings:
            path = in_workspace(file.path).as_posix()
            extent = f"col={finding.column},endColumn={finding.end_column}"
            if finding.end_line > finding.line:  # GitHub takes columns only within one line.
                extent = f"endLine={finding.end_line}"
            properties = (
                f"file={_escaped(path, _PROPERTY_ESCAPES)},line={finding.line},{extent},"
                f"title=osimlint ({finding.code})"
            )
            # The log shows the message alone, so it repeats the place.
            message = printable(
                f"{path}:{finding.position}: {finding.message}{finding.whereabouts}"
            )
            self._lines.append(message)
            print(f"::warning {properties}::{_escaped(message, _MESSAGE_ESCAPES)}")

    def finish(self, errors: list[str]) -> None:
        for error in errors:
            print(f"::error title=osimlint::{_escaped(printable(error), _MESSAGE_ESCAPES)}")
        if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
            with Path(summary).open("a", encoding="utf-8") as file:
                file.write(_summary(self._lines, errors))


def _summary(findings: list[str], errors: list[str]) -> str:
    """GitHub shows only ten annotations a step. As indented code, users' text stays text."""
    title = counted(len(findings), "finding") + f", {counted(len(errors), 'error')}" * bool(errors)
    lines = [*map(printable, errors), *findings]
    shown = "".join(f"    {line[:_LONGEST_LINE]}\n" for line in lines[:_MOST_LINES])
    rest = "\nThe log has the rest.\n" * (len(lines) > _MOST_LINES)
    return f"## osimlint: {title}\n\n{shown}{rest}\n"


def _escaped(text: str, escapes: dict[str, str]) -> str:
    return printable(text.translate(str.maketrans(escapes)))
