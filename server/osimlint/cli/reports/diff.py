"""What --fix would change, as a patch."""

import difflib
import io
import os
import re
import sys
from collections.abc import Iterator

from osimlint.cli.console import Style, paint, printable
from osimlint.cli.reports.report import CheckedFile, Report, in_workspace
from osimlint.project.rewrite import confident_fixes, fixed_bytes
from osimlint.prose.source import decode_source

_STYLES: dict[str, Style] = {"-": "red", "+": "green", "@": "cyan", " ": "dim"}
_NEEDS_QUOTING = re.compile(rb'[^ -~]|["\\]')


class DiffReport(Report):
    """Piped, it keeps the file's own bytes, so that `git apply` and `patch` take it."""

    def add(self, file: CheckedFile) -> None:
        if not (fixes := confident_fixes(file.findings)):
            return
        old, new = fixed_bytes(file.source, []), fixed_bytes(file.source, fixes)
        # No patch can express UTF-16, so that is for reading too.
        if sys.stdout.isatty() or b"\0" in old:
            old, new = (decode_source(data, str(file.path)).text.encode() for data in (old, new))
        path = in_workspace(file.path) if file.path.is_absolute() else file.path
        lines = _patch(os.fsencode(path.as_posix()), old, new)
        if not sys.stdout.isatty():
            sys.stdout.buffer.writelines(lines)
            return
        for line in lines:
            text = printable(line.decode().rstrip("\r\n\t").expandtabs())
            print(paint(text, _STYLES.get(text[0], "dim")))


def _patch(name: bytes, old: bytes, new: bytes) -> Iterator[bytes]:
    old_lines, new_lines = (io.BytesIO(data).readlines() for data in (old, new))
    before, after = (_label(side + name.lstrip(b"/")) for side in (b"a/", b"b/"))
    for line in difflib.diff_bytes(difflib.unified_diff, old_lines, new_lines, before, after):
        if line.endswith(b"\n"):
            yield line
        else:
            yield from (line + b"\n", b"\\ No newline at end of file\n")


def _label(name: bytes) -> bytes:
    """A file name as git writes it."""
    escaped = _NEEDS_QUOTING.sub(lambda byte: b"\\%03o" % byte[0][0], name)
    if escaped != name:
        return b'"%s"' % escaped
    return name + b"\t" if b" " in name else name
