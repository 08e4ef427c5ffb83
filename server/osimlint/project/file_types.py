"""Which format a file is read as when the user asks for it by name."""

from pathlib import Path

from osimlint.errors import OsimlintError
from osimlint.prose.formats import FORMATS, Format, format_for_path, format_named


def type_of_named_file(path: Path) -> Format:
    """A name without an extension, which a walk passes over, is plain text."""
    if format := format_for_path(path):
        return format
    if not path.suffix:
        return format_named("text")
    names = ", ".join(format.name for format in FORMATS)
    raise OsimlintError(
        f"{path}: cannot read {path.suffix} files; if it holds prose, pass --type with one of {names}"
    )
