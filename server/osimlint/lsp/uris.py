"""What a document's URI says of its file."""

from pathlib import Path
from urllib.parse import unquote, urlsplit

from pygls.uris import to_fs_path

_CELL = "vscode-notebook-cell"


def is_cell(uri: str) -> bool:
    return urlsplit(uri).scheme == _CELL


def path_of(uri: str) -> Path | None:
    """The file on this machine. For a notebook's cell, that is the notebook."""
    if is_cell(uri):
        uri = f"file://{own}" if (own := urlsplit(uri).path).startswith("/") else ""
    path = to_fs_path(uri)
    return Path(path) if path else None


def name_of(uri: str) -> str:
    """A document of a virtual workspace has a name too."""
    return unquote(urlsplit(uri).path.rpartition("/")[2])
