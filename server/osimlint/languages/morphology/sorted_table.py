"""A text file of sorted, tab-separated lines, searched in place so that it needs no loading."""

import mmap
from collections.abc import Mapping, Sequence
from pathlib import Path

from osimlint.errors import OsimlintError


class SortedTable:
    def __init__(self, path: Path) -> None:
        try:
            with path.open("rb") as file:
                self._text = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        except (OSError, ValueError) as error:
            raise OsimlintError(
                f"{path} cannot be read ({error}); reinstall the model or run `osimlint train`"
            ) from error

    def get(self, key: str) -> list[str] | None:
        """Return the fields that follow the key."""
        text, wanted = self._text, key.encode(errors="replace")
        low, high = 0, len(text)
        while low < high:
            start = text.rfind(b"\n", 0, (low + high) // 2) + 1
            end = text.find(b"\n", start) + 1 or len(text)
            found, _, fields = text[start:end].partition(b"\t")
            if found == wanted:
                return fields.decode().rstrip("\r\n").split("\t")
            low, high = (end, high) if found < wanted else (low, start)
        return None


def write_table(path: Path, rows: Mapping[str, Sequence[str]]) -> None:
    # Code points sort in the same order as their UTF-8 bytes.
    path.write_bytes("".join("\t".join([key, *rows[key]]) + "\n" for key in sorted(rows)).encode())
