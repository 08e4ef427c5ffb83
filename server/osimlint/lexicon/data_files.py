"""Reads word lists and tables, plain or compressed with xz."""

import lzma
from pathlib import Path

from osimlint.errors import OsimlintError
from osimlint.prose.source import decode_source

# Room for the largest file that the data set generator writes by default, of about 280 MB.
_SIZE_LIMIT = 500_000_000


def read_lines(path: Path) -> list[str]:
    opener = lzma.open if path.suffix == ".xz" else open
    try:
        with opener(path, "rb") as file:
            data = file.read(_SIZE_LIMIT + 1)
    except (EOFError, lzma.LZMAError) as error:
        raise OsimlintError(f"{path}: not a whole xz file ({error})") from error
    except OSError as error:
        raise OsimlintError(f"{path}: {error.strerror}") from error
    return decode_source(data, str(path), _SIZE_LIMIT).text.splitlines()
