"""What a file is read as when its name does not settle it."""

import re
from pathlib import Path

from osimlint.errors import OsimlintError
from osimlint.project.config import Config
from osimlint.project.sources import load_source
from osimlint.prose.block import normalise
from osimlint.prose.errors import EncodingError, NotProseError, TooLargeError, UnreadableError
from osimlint.prose.formats import FORMATS, Format, format_named
from osimlint.prose.words import find_words

ANNOTATED_SUFFIX = ".osimlint.docx"
_TOOL_FILES = re.compile(
    r"(CMakeLists|robots|constraints|(\w+-)?requirements([-_]\w+)?)\.txt|~\$.*\.docx"
    rf"|.*{re.escape(ANNOTATED_SUFFIX)}"
)
# Prose that no reader takes. A walk counts these, so that nobody thinks them checked.
_OTHER_DOCUMENTS = re.compile(
    r"\.(pdf|doc|docm|dotx|rtf|pages|epub|ppt|pptx|odp|fodt|textile|wiki|mediawiki"
    r"|pod|rdoc|texi|texinfo|dita|dbk|mdoc|djot|eml|po|srt|vtt)"
)
_SAMPLE = 4000  # Characters.
_WORD_SHARE = 0.75  # Of what stands between spaces. Prose is above 0.9, and build files near 0.5.


def type_of_named_file(path: Path, config: Config | None = None) -> Format:
    """A name without an extension, which a walk passes over, is plain text."""
    if format := (config or Config()).format_for(path):
        return format
    if not path.suffix:
        return format_named("text")
    names = ", ".join(format.name for format in FORMATS)
    raise OsimlintError(
        f"{path}: cannot read {path.suffix} files; "
        f"if it holds prose, pass --type with one of {names}"
    )


def is_tool_file(name: str) -> bool:
    """Whether it is a .txt file that programs read, Word's lock file, or an annotated copy."""
    return bool(_TOOL_FILES.fullmatch(name))


def is_other_document(path: Path) -> bool:
    return bool(_OTHER_DOCUMENTS.fullmatch(path.suffix.lower()))


def looks_like_prose(path: Path) -> bool:
    """Tells notes from the scripts, build files and programs that have no extension either."""
    try:
        sample = load_source(path).text[:_SAMPLE]
    except EncodingError:  # If it is prose, the check reports this.
        sample = path.read_bytes()[:_SAMPLE].decode(errors="ignore")
    except NotProseError, TooLargeError:
        return False
    except UnreadableError:
        return True  # So that the check reports it.
    words = len(find_words(normalise(sample)))
    return not sample.startswith("#!") and words >= _WORD_SHARE * len(sample.split())
