"""Changes users' files all at once or not at all."""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from osimlint.errors import OsimlintError
from osimlint.project.finding import Finding
from osimlint.prose.source import Source, load_source

Fix = tuple[Finding, str]


def confident_fixes(findings: Iterable[Finding]) -> list[Fix]:
    return [(finding, finding.suggestions[0]) for finding in findings if finding.fixable]


def fixed_bytes(source: Source, fixes: Iterable[Fix]) -> bytes:
    return source.edited([(finding.start, finding.end, word) for finding, word in fixes])


def apply_fixes(path: Path, source: Source, fixes: Iterable[Fix]) -> None:
    if not path.is_file() or load_source(path).text != source.text:
        raise OsimlintError(f"{path}: changed while it was being checked, so it was not fixed")
    write_atomically(path, fixed_bytes(source, fixes))


def write_atomically(path: Path, data: bytes) -> None:
    """Create or replace a file, keeping its permissions, its owner and any link to it."""
    real = path.resolve()
    draft = real.with_name(f".osimlint-{os.urandom(8).hex()}")
    try:
        existed = real.exists()
        if existed and not os.access(real, os.W_OK):
            raise OsimlintError(f"{path}: read-only, so it was not changed")
        # A private file's draft must never be readable by others.
        mode = 0o600 if existed else 0o666
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if existed:
            _copy_attributes(real, draft)
        draft.replace(real)
    except OSError as error:
        raise OsimlintError(f"{path}: not written: {error.strerror}") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _copy_attributes(original: Path, draft: Path) -> None:
    if hasattr(os, "chown"):
        status = original.stat()
        # Apart, because a user may be allowed to set the group and not the owner.
        for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
            with suppress(OSError):
                os.chown(draft, owner, group)
    shutil.copystat(original, draft)
    os.utime(draft)
