"""The two ways to hide one finding: a comment in the text, or an entry in the baseline."""

import re
from pathlib import Path

from osimlint.engine.document import Document
from osimlint.engine.finding import Finding
from osimlint.errors import OsimlintError
from osimlint.languages.profile import word_key_in
from osimlint.project.baseline import BASELINE_NAME
from osimlint.project.config import Config
from osimlint.project.paths import absolute
from osimlint.project.rewrite import edited_baseline
from osimlint.prose.formats import ignore_edit, read_prose
from osimlint.prose.source import Splice, spliced


def ignore_comment(document: Document, finding: Finding) -> Splice | None:
    """None unless a comment hides this use of the word alone, and the prose reads as before."""
    word = finding.word.split()[0]  # A comment that covers one word of a phrase covers it all.
    if not (edit := ignore_edit(document.text, document.format, finding.start, word)):
        return None
    place, comment = edit
    splice, old = Splice(place, place, comment), document.prose
    try:
        new = read_prose(spliced(document.text, [splice]), document.format, document.path)
    except OsimlintError:
        return None
    uses = re.finditer(rf"(?i)(?<![^\W_]){re.escape(word)}(?![^\W_])", document.text)
    fold = word_key_in(finding.language)
    hidden = [
        start
        for start in {finding.start, *(use.start() for use in uses)}
        if new.ignores(start + len(comment) * (start >= place), word, fold)
        and not old.ignores(start, word, fold)
    ]
    is_same = [each.text for each in old.blocks] == [each.text for each in new.blocks]
    return splice if is_same and hidden == [finding.start] else None


def add_to_baseline(path: Path, finding: Finding, config: Config, home: Path) -> Path:
    """Return the baseline's file, which is started in `home` if there is none."""
    file = config.baseline.file if config.baseline else home / BASELINE_NAME
    with edited_baseline(file) as baseline:
        baseline.add(absolute(path), finding)
    return file
