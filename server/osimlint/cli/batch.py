"""Reads and checks the files of one run, and keeps count of those that fail."""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from osimlint.cli.console import complain
from osimlint.cli.progress import Progress
from osimlint.cli.reports.report import CheckedFile
from osimlint.engine.document import Document
from osimlint.engine.linter import Linter
from osimlint.errors import OsimlintError
from osimlint.languages.profile import OTHER_LANGUAGE
from osimlint.model.packs import MissingPackError, unchecked_hint
from osimlint.project.discovery import Target
from osimlint.project.sources import load_source, standard_input
from osimlint.prose.source import Source
from osimlint.wording import counted

_NAMED = 3  # Files.


class Batch:
    def __init__(self, linter: Linter) -> None:
        self.errors: list[str] = []
        self.piped: Target | None = None
        """The target whose text comes from standard input."""
        self.passed_over: Counter[str] = Counter()
        self._in_other_language: dict[Path, None] = {}
        self._linter = linter
        self._progress = Progress(0)
        self._hinted: set[str] = set()

    def fail(self, message: str) -> None:
        self.errors.append(message)
        self._complain(message)

    def check(self, targets: Sequence[Target]) -> Generator[CheckedFile]:
        """Yield the files in order. The screen is clear whenever one has findings."""
        self._progress = Progress(sum(target.size for target in targets))
        in_hand: dict[Document, tuple[Target, Source]] = {}

        def documents() -> Iterator[Document]:
            for target in targets:
                try:
                    source = self._load(target)
                except OsimlintError as error:
                    self._reject(target, error)
                else:
                    document = Document.of(source, target.format, target.config, target.path)
                    in_hand[document] = target, source
                    yield document

        def on_error(document: Document, error: Exception) -> None:
            target, _ = in_hand.pop(document)
            if not isinstance(error, MissingPackError):
                self._reject(target, error)
            elif str(error) not in self.errors:
                self.fail(str(error))

        with closing(self._progress) as progress:
            checked = self._linter.check_documents(documents(), on_error, progress.read)
            for document, findings in checked:
                target, source = in_hand.pop(document)
                progress.finish_file(target.size)
                self._hint(target, document.unchecked)
                if findings:
                    progress.hide()
                yield CheckedFile(target, source, document, findings)

    def tell_of_unread(self) -> None:
        """The end of the summary, in every format, so that no one takes these for checked."""
        if self.passed_over:
            types = ", ".join(f"{count:,} {name}" for name, count in self.passed_over.most_common())
            complain(f"passed over {counted(self.passed_over.total(), 'document')}: {types}")
        if paths := list(map(str, self._in_other_language)):
            more = f" and {len(paths) - _NAMED:,} more" * (len(paths) > _NAMED)
            complain(f"text in another language was not checked: {', '.join(paths[:_NAMED])}{more}")

    def _hint(self, target: Target, unchecked: Sequence[str]) -> None:
        for language in unchecked:
            if language == OTHER_LANGUAGE:
                self._in_other_language[target.path] = None
            elif language not in self._hinted:
                self._hinted.add(language)
                self._complain(unchecked_hint(language))

    def _load(self, target: Target) -> Source:
        return (
            standard_input(str(target.path)) if target is self.piped else load_source(target.path)
        )

    def _reject(self, target: Target, error: Exception) -> None:
        message = str(error)
        if not isinstance(error, OsimlintError):
            message = f"could not be read as {target.format.name} ({error!r})"
        self.fail(f"{target.path}: {message.removeprefix(f'{target.path}: ')}")

    def _complain(self, message: str) -> None:
        self._progress.hide()
        complain(message)
