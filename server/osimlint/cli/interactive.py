"""`--interactive`: asks what to do with each finding."""

import sys
from collections.abc import Callable, Iterable

from osimlint.cli.console import paint, printable
from osimlint.cli.reports.report import CheckedFile
from osimlint.cli.reports.text import excerpt, headline
from osimlint.cli.signals import Interruptions
from osimlint.errors import OsimlintError
from osimlint.project.config import ConfigFinder
from osimlint.project.config_edits import allow
from osimlint.project.finding import Finding
from osimlint.project.fixes import Fix
from osimlint.project.rewrite import apply_fixes
from osimlint.project.settings import word_key


class Review:
    """Decisions are saved file by file, and also on quitting, Ctrl-C, SIGTERM and SIGHUP."""

    def __init__(self, configs: ConfigFinder, on_error: Callable[[str], None]) -> None:
        self._configs = configs
        self._on_error = on_error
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
        answer = _ask(finding)
        if answer.isdigit():
            fixes.append((finding, finding.suggestions[int(answer) - 1]))
        elif answer in ("w", "p"):
            self._allow(file, finding, whole_word=answer == "w")
        else:
            self._is_settled = False
            self._has_quit = answer == "q"
        print()

    def _allow(self, file: CheckedFile, finding: Finding, *, whole_word: bool) -> None:
        config_file = self._configs.for_path(file.path).file_to_edit(file.target.home)
        word = word_key(finding.word, finding.language)
        suggestion = word_key(finding.suggestions[0], finding.language)
        try:
            allow(config_file, word, None if whole_word else suggestion)
        except OsimlintError as error:
            self._on_error(str(error))
        else:
            self._configs.refresh()
            print(printable(f"Allowed in {config_file}"))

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


def _ask(finding: Finding) -> str:
    """A suggestion's number, or the letter of another choice. The end of input means quit."""
    replacements = finding.suggestions if finding.replaceable else ()
    choices = {str(number): word for number, word in enumerate(replacements, 1)}
    choices |= {"s": "skip", "w": "allow word", "p": "allow pair", "q": "quit"}
    synonyms = {"": "s", "n": "s", "y": "1", "a": "1"}
    menu = "  ".join(
        f"{paint(f'[{key}]', 'cyan')} {printable(name)}" for key, name in choices.items()
    )
    if not replacements:
        print("This has to be changed by hand.")
    while True:
        print(f"{menu} > ", end="", flush=True)
        if not (line := sys.stdin.buffer.readline()):
            return "q"
        answer = line.decode(errors="replace").strip().lower()
        if (answer := synonyms.get(answer, answer)) in choices:
            return answer
