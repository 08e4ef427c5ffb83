"""Reads word lists and tables, plain or compressed with xz."""

import lzma
from pathlib import Path

from osimlint.errors import OsimlintError
from osimlint.languages.profile import code_pages
from osimlint.prose.decoding import decode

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
    if len(data) > _SIZE_LIMIT:
        raise OsimlintError(f"{path}: over the size limit of {_SIZE_LIMIT // 10**6} MB")
    return decode(data, str(path), code_pages())[0].splitlines()
