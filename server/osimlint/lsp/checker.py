"""Decides when each open document is checked, and drops the work that an edit makes stale."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from time import monotonic

from osimlint.engine.cache import Cache, default_cache_file
from osimlint.engine.check import Check
from osimlint.engine.document import Document
from osimlint.engine.finding import Finding
from osimlint.engine.fixes import Fix, confident_fixes, safe_fixes, with_fixes_checked
from osimlint.engine.linter import Linter
from osimlint.errors import OsimlintError
from osimlint.lsp.buffer import Buffer
from osimlint.lsp.editor import Editor, State
from osimlint.lsp.progress import progress_bar
from osimlint.lsp.projects import Projects, SkippedError
from osimlint.lsp.uris import name_of
from osimlint.lsp.worker import Worker
from osimlint.model.packs import Packs, unchecked_hint

DEBOUNCE = 0.15
_UPDATE_INTERVAL = 0.5
# In characters. The first read covers what a small edit changes, so that findings beside it do
# not blink. Later reads are short, because the next edit waits for the one under way.
_FIRST_READ = 1000
_LATER_READ = 300
_LONG = 10_000  # About a second of reading.
_SAVE_WAIT = 1.0
_INSTALL_POLL = 0.5

logger = logging.getLogger(__name__)


class Checker:
    def __init__(self, editor: Editor, projects: Projects, worker: Worker) -> None:
        self._editor = editor
        self._projects = projects
        self._worker = worker
        # The other cores are the editor's.
        self.linter = Linter(threads=1, cache=Cache(default_cache_file()))
        self.on_reconfigure: list[Callable[[], None]] = []
        self.buffers: dict[str, Buffer] = {}
        self._tasks: dict[Buffer, asyncio.Task[None]] = {}
        self._with_settings: set[Buffer] = set()
        self._problems: dict[Buffer, str] = {}
        self._told: set[str] = set()
        self._hinted: set[str] = set()
        self._packs = Packs().fingerprint
        self._last_checked: tuple[object, list[Finding]] = None, []

    async def get_ready(self) -> None:
        """Imports take most of the start. Which models to load, only a document can tell."""
        await self._worker.run(partial(import_module, "osimlint.detect.scan"))

    def open(self, buffer: Buffer) -> None:
        if buffer.uri in self.buffers:
            self.close(self.buffers[buffer.uri])
        self.buffers[buffer.uri] = buffer
        self.notice_config_changes()
        self.restart(buffer)

    def close(self, buffer: Buffer) -> None:
        del self.buffers[buffer.uri]
        self._tasks.pop(buffer).cancel()
        self._with_settings.discard(buffer)
        self._problems.pop(buffer, None)
        self._show(buffer, [])
        if self._projects.unsaved.pop(buffer, None):
            self.reconfigure()

    def restart(self, buffer: Buffer, delay: float = 0) -> None:
        if buffer in self._tasks:
            self._tasks[buffer].cancel()
        self._tasks[buffer] = asyncio.create_task(self._run(buffer, delay))

    def stop_waiting(self, buffer: Buffer) -> None:
        """The writer has finished for now, so hold nothing back."""
        buffer.typing_until = 0
        is_reading = buffer.check and buffer.check.unread
        if not (self._tasks[buffer].done() or is_reading):
            self.restart(buffer)

    async def confident_fixes(self, buffer: Buffer) -> list[Fix]:
        """The safe ones that are known. A save waits for the last edit's passages, and no more."""
        self.stop_waiting(buffer)
        with suppress(TimeoutError):
            async with asyncio.timeout(_SAVE_WAIT):
                while (task := self._tasks.get(buffer)) and not task.done():
                    if buffer.check and buffer.check.unread:
                        break
                    await asyncio.wait([task], timeout=0.01)
        return await self.safe_fixes(buffer, confident_fixes(buffer.shown))

    async def safe_fixes(self, buffer: Buffer, fixes: list[Fix]) -> list[Fix]:
        """None is, if the text changes meanwhile."""
        if not fixes:
            return []
        version = buffer.version
        # Not on the worker, where a save would wait for the passage that is being read.
        safe = await asyncio.to_thread(safe_fixes, self._current(buffer), fixes)
        return safe if buffer.version == version else []

    async def with_fixes_checked(self, buffer: Buffer, findings: list[Finding]) -> list[Finding]:
        """Editors ask again whenever the cursor moves, so the last answer is kept."""
        question = buffer, buffer.version, tuple(findings)
        if self._last_checked[0] != question:
            job = partial(with_fixes_checked, self._current(buffer), findings)
            self._last_checked = question, await self._worker.run(job)
        return self._last_checked[1]

    def read_near(self, check: Check, offset: int, characters: int) -> None:
        self.linter.read(check.work_near(offset, characters))

    def _current(self, buffer: Buffer) -> Document:
        return buffer.check.document if buffer.check else self._projects.document(buffer)

    def notice_config_changes(self) -> None:
        packs, self._packs = self._packs, Packs().fingerprint
        if self._projects.configs.refresh() or packs != self._packs:
            self.reconfigure()

    def reconfigure(self) -> None:
        self._with_settings.clear()
        # A problem that was mended is news again if it comes back.
        self._told &= set(self._problems.values())
        for buffer in self.buffers.values():
            self.restart(buffer)
        for listener in self.on_reconfigure:
            listener()

    async def _run(self, buffer: Buffer, delay: float) -> None:
        await asyncio.sleep(delay)
        try:
            document = await self._document(buffer)
            findings = await self._check(buffer, document)
        except SkippedError as reason:
            self._give_up(buffer, "skipped", str(reason))
        except OsimlintError as error:
            if Packs().is_being_installed:
                self._tasks[buffer] = asyncio.create_task(self._run(buffer, _INSTALL_POLL))
            else:
                self._fail(buffer, str(error))
        except Exception as error:
            logger.exception("Could not check %s", buffer.uri)
            self._fail(buffer, f"internal error, with details in the log: {error!r}")
        else:
            self._problems.pop(buffer, None)
            while buffer.holds_back:
                await asyncio.sleep(buffer.typing_until - monotonic())
                self._show(buffer, findings)
            await self._worker.run(self.linter.save)
            self._editor.report(buffer, *_outcome(document))

    async def _document(self, buffer: Buffer) -> Document:
        if buffer not in self._with_settings:
            buffer.settings = await self._editor.settings(buffer.uri)
            buffer.config = self._projects.config(buffer.path, buffer.settings)
            self._with_settings.add(buffer)
        return self._projects.document(buffer)

    async def _check(self, buffer: Buffer, document: Document) -> list[Finding]:
        check, findings = await self._worker.run(partial(self._start, document, buffer.cursor))
        buffer.check = check
        for language in set(document.unchecked) - self._hinted:
            self._hinted.add(language)
            self._editor.hint(unchecked_hint(language))
        self._show(buffer, findings)
        if check.unread:
            self._editor.report(buffer, "checking")
            name, is_long = name_of(buffer.uri), check.unread > _LONG
            async with progress_bar(self._editor, name, wanted=is_long) as bar:
                while check.unread:
                    findings = await self._read_on(check, buffer.cursor)
                    self._show(buffer, findings)
                    bar.update(1 - check.unread / check.characters)
        return findings

    def _start(self, document: Document, cursor: int) -> tuple[Check, list[Finding]]:
        check = self.linter.start(document)
        self.read_near(check, cursor, _FIRST_READ)
        return check, check.findings()

    async def _read_on(self, check: Check, cursor: int) -> list[Finding]:
        update_due = monotonic() + _UPDATE_INTERVAL
        while check.unread and monotonic() < update_due:
            read = partial(self.read_near, check, cursor, _LATER_READ)
            await self._worker.run(read, urgent=False)
        return await self._worker.run(check.findings, urgent=False)

    def _show(self, buffer: Buffer, findings: list[Finding]) -> None:
        buffer.show(findings)
        self._editor.publish(buffer)

    def _fail(self, buffer: Buffer, problem: str) -> None:
        if problem not in self._told:
            self._told.add(problem)
            self._editor.complain(problem)
        self._give_up(buffer, "failed", problem)

    def _give_up(self, buffer: Buffer, state: State, reason: str) -> None:
        self._problems[buffer] = reason
        buffer.check = None
        self._show(buffer, [])
        self._editor.report(buffer, state, reason)


def _outcome(document: Document) -> tuple[State, str | None]:
    if not document.unchecked:
        return "checked", None
    is_read = not {*document.detected_languages} <= {*document.unchecked}
    return "partial" if is_read else "skipped", "; ".join(map(unchecked_hint, document.unchecked))
