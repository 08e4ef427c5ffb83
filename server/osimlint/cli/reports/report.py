"""What every output format is given."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from osimlint.engine.document import Document
from osimlint.engine.finding import Finding
from osimlint.project.discovery import Target
from osimlint.project.paths import absolute, repository_root
from osimlint.prose.source import Source

STANDARD_INPUT = Path("<stdin>")


@dataclass(frozen=True)
class CheckedFile:
    target: Target
    source: Source
    document: Document
    findings: list[Finding]

    @property
    def path(self) -> Path:
        return self.target.path


class Report(ABC):
    @abstractmethod
    def add(self, file: CheckedFile) -> None: ...

    def finish(self, errors: list[str]) -> None:  # noqa: B027
        """Write whatever had to wait for the last file. The errors are on stderr already."""


@cache
def workspace() -> Path:
    """The folder that code hosts take paths to start from."""
    return repository_root(Path.cwd()) or Path.cwd()


def in_workspace(path: Path) -> Path:
    """Relative to the workspace, or absolute if outside it."""
    path = absolute(path)
    return path.relative_to(workspace()) if path.is_relative_to(workspace()) else path
