"""One JSON array, with an object for each finding."""

import json

from osimlint.cli.reports.report import CheckedFile, Report


class JsonReport(Report):
    def __init__(self) -> None:
        self._objects: list[dict[str, object]] = []

    def add(self, file: CheckedFile) -> None:
        self._objects += [
            {
                "path": str(file.path),
                "line": finding.line,
                "column": finding.column,
                "end_line": finding.end_line,
                "end_column": finding.end_column,
                "word": finding.word,
                "suggestions": finding.suggestions,
                "code": finding.code,
                "confidence": round(finding.confidence, 4),
                "fixable": finding.fixable,
                "message": finding.message,
                **({"cell": finding.cell._asdict()} if finding.cell else {}),
                **({"heading": finding.heading} if finding.heading else {}),
                **({"sentence": finding.sentence} if finding.sentence else {}),
            }
            for finding in file.findings
        ]

    def finish(self, errors: list[str]) -> None:
        print(json.dumps(self._objects, indent=2))
