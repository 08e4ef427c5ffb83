"""How the research commands are told of a space."""

from pathlib import Path

from osimlint.cli.roots_options import base_model
from osimlint.errors import OsimlintError

SHIPPED = Path("shipped")
SPACE_HELP = "a model or space folder, a word2vec or fastText file, or the word shipped"


def find_space(path: Path, language: str | None) -> Path:
    if path.exists():
        return path
    if path == SHIPPED:
        return base_model(language, None).folder
    raise OsimlintError(f"{path}: no such file or folder")
