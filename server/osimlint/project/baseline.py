"""The findings that a project has accepted for now, so that only new ones are reported."""

import json
import os
from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Protocol

from osimlint.errors import OsimlintError

BASELINE_NAME = ".osimlint-baseline.json"
_VERSION = 1


class Finding(Protocol):
    @property
    def context(self) -> str: ...


class Baseline:
    """Holds each finding's context, under its file's path from the baseline's own folder."""

    def __init__(self, file: Path, contexts: dict[str, list[str]]) -> None:
        self.file = file
        self._contexts = contexts
        self._names: dict[str, set[str]] = defaultdict(set)
        for name, its_contexts in contexts.items():
            for context in its_contexts:
                self._names[context].add(name)

    @classmethod
    def load(cls, file: Path) -> Baseline:
        """A file that does not exist is an empty baseline."""
        remedy = "mend it, or delete it and run osimlint --baseline"
        try:
            stored = json.loads(file.read_bytes())
        except FileNotFoundError:
            return cls(file, {})
        except OSError as error:
            raise OsimlintError(f"{file}: {error.strerror}") from error
        except ValueError as error:
            raise OsimlintError(f"{file}: not valid JSON ({error}); {remedy}") from error
        except RecursionError as error:
            raise OsimlintError(f"{file}: nested too deeply for a baseline; {remedy}") from error
        match stored:
            case {"version": int(version)} if version > _VERSION:
                raise OsimlintError(f"{file}: written by a newer osimlint; upgrade to read it")
            case {"version": 1, "findings": dict(files)} if all(map(_is_strings, files.values())):
                return cls(file, files)
        raise OsimlintError(f"{file}: not a baseline; {remedy}")

    def new_findings[F: Finding](self, path: Path, findings: Iterable[F]) -> list[F]:
        """Each entry excuses one finding, so a copy of an old slip is new."""
        new = _unexcused(findings, self._contexts.get(self._name(path), ()))
        # A file that is gone may have moved here.
        names = {name for finding in new for name in self._names.get(finding.context, ())}
        moved = (self._contexts[name] for name in sorted(names) if not self._exists(name))
        return min((_unexcused(new, contexts) for contexts in moved), key=len, default=new)

    def record(self, path: Path, findings: Iterable[Finding], *, keep_old: bool = False) -> None:
        """`keep_old` is for a file that was not checked whole."""
        contexts = Counter(finding.context for finding in findings)
        if keep_old:
            contexts |= Counter(self._contexts.get(self._name(path), ()))
        self._contexts[self._name(path)] = sorted(contexts.elements())

    def add(self, path: Path, finding: Finding) -> None:
        insort(self._contexts.setdefault(self._name(path), []), finding.context)

    def forget_missing_files(self) -> None:
        self._contexts = {name: each for name, each in self._contexts.items() if self._exists(name)}

    def serialised(self) -> bytes:
        """One finding a line, in a stable order."""
        files = {name: contexts for name, contexts in sorted(self._contexts.items()) if contexts}
        text = json.dumps({"version": _VERSION, "findings": files}, indent=2, ensure_ascii=False)
        # An undecodable byte in a file name becomes a JSON escape.
        return f"{text}\n".encode(errors="backslashreplace")

    def _exists(self, name: str) -> bool:
        return (self.file.parent / name).exists()

    def _name(self, path: Path) -> str:
        return Path(os.path.relpath(path, self.file.parent)).as_posix()


def _unexcused[F: Finding](findings: Iterable[F], contexts: Iterable[str]) -> list[F]:
    excuses, new = Counter(contexts), []
    for finding in findings:
        excuses[finding.context] -= 1
        if excuses[finding.context] < 0:
            new.append(finding)
    return new


def _is_strings(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)
