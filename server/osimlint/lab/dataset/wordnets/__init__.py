"""The wordnets that a data set can be built on, behind one interface."""

from pathlib import Path

from osimlint.errors import OsimlintError
from osimlint.lab.dataset.wordnets.interface import Sense, Wordnet

__all__ = ["Sense", "Wordnet", "load_wordnet"]


def load_wordnet(path: Path, language: str) -> Wordnet:
    """Read a folder as Princeton's database, and a file as KeNet."""
    # NLTK takes a second to import, and not all who use the interface read a wordnet.
    from osimlint.lab.dataset.wordnets.kenet import Kenet
    from osimlint.lab.dataset.wordnets.princeton import Princeton

    is_file = path.is_file() or ".xml" in path.suffixes
    reader, others = (Kenet, Princeton) if is_file else (Princeton, Kenet)
    if reader.language != language:
        raise OsimlintError(
            f"--wordnet {path} is not a wordnet of the language {language!r}: "
            + "; ".join(f"for {each.language!r}, pass {each.source}" for each in (others, reader))
        )
    return reader(path)
