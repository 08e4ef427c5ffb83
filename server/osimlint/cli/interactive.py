"""`--interactive`: asks what to do with each finding."""

import sys
from collections.abc import Callable, Iterable
from typing import NamedTuple

from osimlint.cli.console import paint, printable
from osimlint.cli.reports.report import CheckedFile
from osimlint.cli.reports.text import excerpt, headline
from osimlint.cli.signals import Interruptions
from osimlint.engine.finding import Finding
from osimlint.engine.fixes import Fix, apply_fixes
from osimlint.engine.ignoring import add_to_baseline
from osimlint.errors import OsimlintError
from osimlint.languages.profile import with_capital
from osimlint.project.config import ConfigFinder
from osimlint.project.config_edits import allow, file_to_edit


class _Answer(NamedTuple):
    key: str
    replacement: str | None = None
    is_for_all: bool = False
    """Whether it stands for the rest of the findings of the same pair."""
    word: str = ""

    def for_finding(self, finding: Finding) -> str:
        """A later finding may have another case."""
        new = self.replacement or ""
        if finding.word == self.word:
            return new
        same = (each for each in finding.suggestions if each.lower() == new.lower())
        return next(same, with_capital(new, finding.language) if finding.word[0].isupper() else new)


class Review:
    """Decisions are saved file by file, and also on quitting, Ctrl-C, SIGTERM and SIGHUP."""

    def __init__(self, configs: ConfigFinder, on_error: Callable[[str], None]) -> None:
        self._configs = configs
        self._on_error = on_error
        self._standing: dict[tuple[str, str], _Answer] = {}
        self._has_quit = False
        self._is_settled = True

    def settle(self, files: Iterable[CheckedFile]) -> bool:
        """Whether every finding was fixed or allowed."""
        remaining = iter(files)
        with Interruptions() as interruptions:
            while not self._has_quit:
                with interruptions.allowed():
                    file = next(remaining, None)
                if file is None:
                    break
                fixes: list[Fix] = []
                try:
                    with interruptions.allowed():
                        self._review_file(file, fixes)
                finally:
                    self._save(file, fixes)
        return self._is_settled

    def _review_file(self, file: CheckedFile, fixes: list[Fix]) -> None:
        for finding in file.findings:
            is_overwritten = fixes and finding.start < fixes[-1][0].end
            if not (self._has_quit or is_overwritten):
                self._review(file, finding, fixes)

    def _review(self, file: CheckedFile, finding: Finding, fixes: list[Fix]) -> None:
        config = self._configs.for_path(file.path)
        if config.allows(finding.word, finding.suggestions[0], finding.language):
            return
        print(headline(file.path, finding), excerpt(file, finding), sep="\n")
        answer = self._standing.get(finding.pair) or _ask(finding)
        if answer.is_for_all:
            self._standing[finding.pair] = answer
        if answer.replacement and finding.replaceable:
            fixes.append((finding, answer.for_finding(finding)))
        elif answer.key in ("i", "w", "p"):
            self._dismiss(file, finding, answer.key)
        else:
            self._is_settled = False
            self._has_quit = answer.key == "q"
        print()

    def _dismiss(self, file: CheckedFile, finding: Finding, key: str) -> None:
        config, (word, suggestion) = self._configs.for_path(file.path), finding.pair
        try:
            if key == "i":
                written = add_to_baseline(file.path, finding, config, file.target.home)
            else:
                written = file_to_edit(config, file.target.home)
                allow(written, word, None if key == "w" else suggestion)
        except OsimlintError as error:
            self._on_error(str(error))
        else:
            self._configs.refresh()
            print(printable(f"{'Recorded' if key == 'i' else 'Allowed'} in {written}"))

    def _save(self, file: CheckedFile, fixes: list[Fix]) -> None:
        try:
            made = apply_fixes(file.source, file.document, fixes)
        except OsimlintError as error:
            self._on_error(str(error))
            return
        for finding, _ in sorted({*fixes} - {*made}, key=lambda fix: fix[0].start):
            self._on_error(
                f"{file.path}:{finding.line}:{finding.column}: {finding.word} was not fixed, "
                "as that would change how the text around it reads"
            )


def _ask(finding: Finding) -> _Answer:
    """The end of input means quit."""
    replacements = finding.suggestions if finding.replaceable else ()
    numbered = {str(number): word for number, word in enumerate(replacements, 1)}
    choices = numbered | ({"r": "replace"} if replacements else {})
    choices |= {"s": "skip", "i": "ignore here", "w": "allow word", "p": "allow pair", "q": "quit"}
    synonyms = {"": "s", "n": "s", "y": "1", "a": "1"}
    menu = "  ".join(
        f"{paint(f'[{key}]', 'cyan')} {printable(name)}" for key, name in choices.items()
    )
    if not replacements:
        print("This has to be changed by hand.")
    print(paint("Add ! to give the same answer wherever this comes up again.", "dim"))
    while (line := _prompt(f"{menu} > ")) is not None:
        key = line.lower().removesuffix("!")
        key = synonyms.get(key, key)
        typed = _prompt("Replace with: ") if key == "r" and replacements else None
        if typed or (key in choices and key != "r"):
            return _Answer(key, typed or numbered.get(key), line.endswith("!"), finding.word)
    return _Answer("q")


def _prompt(question: str) -> str | None:
    print(question, end="", flush=True)
    line = sys.stdin.buffer.readline()
    return line.decode(sys.stdin.encoding, "replace").strip() if line else None
