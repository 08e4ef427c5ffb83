"""Finds the wrong words and phrases that a project lists itself. No model has a say."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from osimlint.codes import LISTED
from osimlint.detect.detection import Detection
from osimlint.languages.profile import with_capital
from osimlint.prose.block import Block
from osimlint.prose.words import is_quoted

Confusions = tuple[tuple[str, str], ...]


def listed_detections(
    confusions: Confusions, blocks: Sequence[Block], languages: Sequence[str]
) -> Iterator[Detection]:
    pattern, rights = _compiled(confusions)
    for number, block in enumerate(blocks if confusions else ()):
        for found in pattern.finditer(block.text):
            if found.lastindex and (right := rights[found.lastindex - 1]):
                if found[0][0].isupper() and right.islower() and right != found[0].lower():
                    right = with_capital(right, languages[number])
                fixable = not is_quoted(block.text, found.start())
                yield Detection(number, *found.span(), (right,), LISTED, 1.0, fixable)


@lru_cache(maxsize=16)
def _compiled(confusions: Confusions) -> tuple[re.Pattern[str], list[str | None]]:
    """A group for each entry. Right forms have one too, so that nothing matches inside them."""
    entries: dict[str, str | None] = {right: None for _, right in confusions} | dict(confusions)
    wrongs = sorted(entries, key=lambda text: (-len(text), entries[text] is not None))
    groups = "|".join(
        # A wrong form in lower case stands for every case.
        f"((?i:{re.escape(text)}))" if entries[text] and text.islower() else f"({re.escape(text)})"
        for text in wrongs
    )
    # Not in code, and not as part of an address, a path or an identifier.
    pattern = rf"`[^`]*+`|(?<![\w@/\\#])(?<!\w[.'-])(?:{groups})(?![\w@]|[./\\-]\w)"
    return re.compile(pattern), [entries[text] for text in wrongs]
