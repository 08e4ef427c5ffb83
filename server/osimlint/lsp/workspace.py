"""Lists the findings of every file in the workspace. Open documents are left to the checker."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from lsprotocol import types

from osimlint.engine.check import Check
from osimlint.engine.document import Document
from osimlint.errors import OsimlintError
from osimlint.lsp.checker import Checker
from osimlint.lsp.diagnostics import unopened_diagnostics
from osimlint.lsp.editor import Editor
from osimlint.lsp.progress import Bar, progress_bar
from osimlint.lsp.projects import Projects
from osimlint.lsp.worker import Worker
from osimlint.model.packs import unchecked_hint
from osimlint.project.config import ConfigFinder
from osimlint.project.discovery import Discovery, Target
from osimlint.project.sources import load_source
from osimlint.wording import counted

_READ = 1500  # Characters. An edit waits for the read that is under way.

logger = logging.getLogger(__name__)


class Workspace:
    def __init__(
        self, editor: Editor, projects: Projects, worker: Worker, checker: Checker
    ) -> None:
        self._editor = editor
        self._projects = projects
        self._worker = worker
        self._checker = checker
        self._listed: set[Path] = set()
        """The files of the last check, whose findings stay in the editor's list."""
        self._published: set[Path] = set()
        """Those that are not open and have findings."""
        self._turn = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()

    async def check(self) -> None:
        if not (folders := self._projects.folders()):
            self._editor.hint("there is no folder on this machine to check; open one")
            return
        problems: list[str] = []
        async with self._turn, progress_bar(self._editor, None, cancellable=True) as bar:
            discovery = Discovery(ConfigFinder(), problems.append)
            try:
                targets = await self._worker.run(partial(discovery.find, folders), urgent=False)
            except OsimlintError as error:
                self._editor.complain(str(error))
                return
            listed, self._listed = self._listed, {target.path for target in targets}
            for path in listed - self._listed:
                self.withdraw(path)
            summary = await self._check_all(targets, bar, problems.append)
        if passed_over := discovery.passed_over.total():
            summary += f"; passed over {counted(passed_over, 'document')}"
        if problems := list(dict.fromkeys(problems)):
            logger.error("Not checked:\n%s", "\n".join(problems))
            more = f" (and {len(problems) - 1} more, in the log)" * (len(problems) > 1)
            self._editor.complain(f"{summary}; {problems[0]}{more}", types.MessageType.Warning)
        else:
            self._editor.hint(summary)

    def withdraw(self, path: Path | None) -> None:
        if path in self._published:
            self._published.remove(path)
            self._editor.publish_file(path, [])

    def refresh(self, path: Path | None = None) -> None:
        """Read a listed file again, or else all those with findings."""
        if paths := self._listed & ({path} if path else self._published):
            self._tasks.add(task := asyncio.create_task(self._refresh(paths)))
            task.add_done_callback(self._tasks.discard)

    async def _refresh(self, paths: set[Path]) -> None:
        discovery = Discovery(self._projects.configs, logger.info)
        for path in paths:
            self.withdraw(path)
            with suppress(OsimlintError):  # It is gone, or the checker has said why.
                if not self._is_open(path) and (target := discovery.named(path)):
                    await self._check_file(target, Bar(self._editor), logger.info)

    async def _check_all(
        self, targets: list[Target], bar: Bar, on_problem: Callable[[str], None]
    ) -> str:
        findings = 0
        for done, target in enumerate(targets):
            bar.update(done / len(targets), target.path.name)
            try:
                findings += await self._check_file(target, bar, on_problem)
            except OsimlintError as error:
                self.withdraw(target.path)
                on_problem(str(error))
            if bar.is_cancelled:
                return f"cancelled after {done:,} of {counted(len(targets), 'file')}"
        return f"{counted(findings, 'finding')} in {counted(len(targets), 'file')}"

    async def _check_file(self, target: Target, bar: Bar, on_problem: Callable[[str], None]) -> int:
        """Return how many findings it has."""
        run = partial(self._worker.run, urgent=False)
        settings = await self._editor.settings(target.path.as_uri())
        config = self._projects.config(target.path, settings)

        def start() -> Check:
            document = Document.of(load_source(target.path), target.format, config, target.path)
            return self._checker.linter.start(document)

        check = await run(start)
        while check.unread and not bar.is_cancelled:
            await run(partial(self._checker.read_near, check, 0, _READ))
        await run(self._checker.linter.save)
        if bar.is_cancelled:
            return 0
        for language in check.document.unchecked:
            on_problem(f"{target.path}: {unchecked_hint(language)}")
        findings = await run(check.findings)
        if findings and not self._is_open(target.path):
            self._published.add(target.path)
            diagnostics = unopened_diagnostics(
                check.document, findings, settings, self._editor.encoding
            )
            self._editor.publish_file(target.path, diagnostics)
        else:
            self.withdraw(target.path)
        return len(findings)

    def _is_open(self, path: Path) -> bool:
        return any(buffer.path == path for buffer in self._checker.buffers.values())
