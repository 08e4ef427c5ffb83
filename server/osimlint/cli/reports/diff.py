"""What --fix would change, as a patch."""

import io
import os
import re
import sys
from collections.abc import Iterator

from osimlint.cli.console import Style, paint, printable
from osimlint.cli.reports.report import CheckedFile, Report, in_workspace
from osimlint.engine.fixes import confident_fixes, safe_fixes, splices_of
from osimlint.prose.source import spliced

_CONTEXT = 3  # Lines.
_STYLES: dict[str, Style] = {"-": "red", "+": "green", "@": "cyan", " ": "dim"}
_NEEDS_QUOTING = re.compile(rb'[^ -~]|["\\]')


class DiffReport(Report):
    """Piped, it keeps the file's own bytes, so that `git apply` and `patch` take it."""

    def add(self, file: CheckedFile) -> None:
        if not (splices := splices_of(safe_fixes(file.document, confident_fixes(file.findings)))):
            return
        old, new = file.source.edited([]), file.source.edited(splices)
        # No patch can express UTF-16, so that is for reading too.
        if sys.stdout.isatty() or b"\0" in old:
            old, new = file.source.text.encode(), spliced(file.source.text, splices).encode()
        path = in_workspace(file.path) if file.path.is_absolute() else file.path
        lines = _patch(os.fsencode(path.as_posix()), old, new)
        if not sys.stdout.isatty():
            sys.stdout.buffer.writelines(lines)
            return
        for line in lines:
            text = printable(line.decode().rstrip("\r\n\t").expandtabs())
            print(paint(text, _STYLES.get(text[0], "dim")))


def _patch(name: bytes, old: bytes, new: bytes) -> Iterator[bytes]:
    """A fix adds and removes no line, so no search for matching lines is needed."""
    pairs = list(zip(io.BytesIO(old), io.BytesIO(new), strict=True))
    hunks: list[range] = []
    for at in (at for at, (before, after) in enumerate(pairs) if before != after):
        start = max(0, at - _CONTEXT)
        if hunks and start <= hunks[-1].stop:
            start = hunks.pop().start
        hunks.append(range(start, min(at + _CONTEXT + 1, len(pairs))))
    for mark, side in (b"--- ", b"a/"), (b"+++ ", b"b/"):
        yield mark + _label(side + name.lstrip(b"/")) + b"\n"
    for hunk in hunks:
        lines = b"%d" % (hunk.start + 1) + (b",%d" % len(hunk) if len(hunk) > 1 else b"")
        yield b"@@ -%s +%s @@\n" % (lines, lines)
        for before, after in pairs[hunk.start : hunk.stop]:
            for line in [b" " + before] if before == after else [b"-" + before, b"+" + after]:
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
