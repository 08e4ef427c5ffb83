"""Changes users' files all at once or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from osimlint.errors import OsimlintError
from osimlint.project.baseline import Baseline
from osimlint.project.config import user_config_file
from osimlint.project.paths import absolute, repository_root, stays_inside

_LOCK_WAIT = 30  # Seconds.


@contextmanager
def edited_baseline(file: Path) -> Iterator[Baseline]:
    """It is read afresh, as another run may have written it meanwhile."""
    with locked(file):
        yield (baseline := Baseline.load(file))
        write_atomically(file, baseline.serialised())


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """For reading and then writing a baseline or configuration, with no other run in between."""
    from filelock import SoftFileLock, Timeout

    # Nobody named this file, and a repository may hold a link to anywhere.
    project = repository_root(absolute(path).parent) or path.parent
    if path != user_config_file() and not stays_inside(path, project):
        raise OsimlintError(f"{path}: a link that leads out of the project, so it was not written")
    lock = Path(f"{os.path.realpath(path)}.lock")
    try:
        with SoftFileLock(lock, timeout=_LOCK_WAIT):
            yield
    except Timeout as error:
        raise OsimlintError(f"{path}: in use; if no other run is going, delete {lock}") from error
    except OSError as error:
        raise OsimlintError(f"{path}: not written: {error.strerror}") from error


def write_atomically(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Create a file with `mode`, or replace one and keep its permissions, owner and links."""
    real = Path(os.path.realpath(path))
    draft = real.with_name(f".osimlint-{os.urandom(8).hex()}")
    try:
        existed = real.exists()
        if existed and not os.access(real, os.W_OK):
            raise OsimlintError(f"{path}: read-only, so it was not changed")
        # A private file's draft must never be readable by others.
        mode = 0o600 if existed else mode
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
