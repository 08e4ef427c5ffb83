"""Workflow commands that GitHub Actions shows as annotations."""

from osimlint.cli.console import printable
from osimlint.cli.reports.report import CheckedFile, Report, in_workspace

_MESSAGE_ESCAPES = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_PROPERTY_ESCAPES = {**_MESSAGE_ESCAPES, ":": "%3A", ",": "%2C"}


class GitHubReport(Report):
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
            message = printable(f"{path}:{finding.position}: {finding.message}")
            print(f"::warning {properties}::{_escaped(message, _MESSAGE_ESCAPES)}")

    def finish(self, errors: list[str]) -> None:
        for error in errors:
            print(f"::error title=osimlint::{_escaped(printable(error), _MESSAGE_ESCAPES)}")


def _escaped(text: str, escapes: dict[str, str]) -> str:
    return printable(text.translate(str.maketrans(escapes)))
