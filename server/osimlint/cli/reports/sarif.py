"""A SARIF 2.1.0 log, for code scanning."""

import json
import os
from collections import Counter
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote

from osimlint import __version__
from osimlint.cli.console import printable
from osimlint.cli.reports.report import CheckedFile, Report, in_workspace, workspace
from osimlint.codes import WORDINGS
from osimlint.engine.finding import Finding

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_ROOT = "%SRCROOT%"
_HELP = "Replace the word. If it is right, add it to allow-words in the osimlint configuration."
# In a message, braces mark placeholders and square brackets mark links.
_MESSAGE_ESCAPES = str.maketrans({"{": "{{", "}": "}}", "[": "\\[", "]": "\\]"})


class SarifReport(Report):
    def __init__(self) -> None:
        self._results: list[dict[str, object]] = []

    def add(self, file: CheckedFile) -> None:
        seen: Counter[str] = Counter()
        for finding in file.findings:
            seen[finding.context] += 1
            self._results.append(_result(file.path, finding, seen[finding.context]))

    def finish(self, errors: list[str]) -> None:
        rules = [
            {
                "id": code,
                "shortDescription": {"text": wording.rule},
                "fullDescription": {"text": wording.rule},
                "help": {"text": _HELP},
            }
            for code, wording in WORDINGS.items()
        ]
        notifications = [{"level": "error", "message": _message(error)} for error in errors]
        run = {
            "tool": {"driver": {"name": "osimlint", "version": __version__, "rules": rules}},
            "invocations": [
                {"executionSuccessful": not errors, "toolExecutionNotifications": notifications}
            ],
            "originalUriBaseIds": {_ROOT: {"uri": workspace().as_uri().removesuffix("/") + "/"}},
            "columnKind": "unicodeCodePoints",
            "newlineSequences": ["\r\n", "\n", "\r"],
            "results": self._results,
        }
        print(json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2))


def _result(path: Path, finding: Finding, occurrence: int) -> dict[str, object]:
    artifact = _artifact(path)
    region = {
        "startLine": finding.line,
        "startColumn": finding.column,
        "endLine": finding.end_line,
        "endColumn": finding.end_column,
    }
    identity = sha256(finding.context.encode(errors="replace")).hexdigest()[:16]
    fixes = [
        {
            "description": _message(f"Replace with {suggestion}"),
            "artifactChanges": [
                {
                    "artifactLocation": artifact,
                    "replacements": [
                        {"deletedRegion": region, "insertedContent": {"text": suggestion}}
                    ],
                }
            ],
        }
        for suggestion in finding.suggestions
        if finding.replaceable
    ]
    return {
        "ruleId": finding.code,
        "level": "warning",
        "message": _message(finding.message),
        "locations": [{"physicalLocation": {"artifactLocation": artifact, "region": region}}],
        "partialFingerprints": {"wordInContext/v1": f"{identity}:{occurrence}"},
        "rank": round(100 * finding.confidence, 1),
        "fixes": fixes,
    }


def _artifact(path: Path) -> dict[str, str]:
    path = in_workspace(path)
    if path.is_absolute():
        return {"uri": path.as_uri()}
    return {"uri": quote(os.fsencode(path.as_posix())), "uriBaseId": _ROOT}


def _message(text: str) -> dict[str, str]:
    return {"text": printable(text).translate(_MESSAGE_ESCAPES)}
