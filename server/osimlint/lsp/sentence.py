"""Finds the sentence that a writer is in the middle of."""

import re

from osimlint.prose.block import normalise
from osimlint.prose.words import SENTENCE_END

_REACH = 600  # Characters each way: more than a sentence, and cheap on every keystroke.
_BLANK_LINE = re.compile(r"(?>\r\n?|\n)[ \t]*(?>\r\n?|\n)")


def unfinished_sentence(text: str, cursor: int) -> range:
    """The offsets of the sentence around the cursor, or none if it has only just ended."""
    before = text[max(0, cursor - _REACH) : cursor]
    written = before[max(_boundaries(before), default=0) :]
    if not written.strip():
        return range(0)
    after = text[cursor : cursor + _REACH]
    return range(cursor - len(written), cursor + min(_boundaries(after), default=len(after)))


def _boundaries(text: str) -> list[int]:
    # Letter by letter, which straightens quotes and white space and keeps every offset.
    plain = "".join(normalise(letter)[:1] or " " for letter in text) + " "
    return [end.end() for end in (*SENTENCE_END.finditer(plain), *_BLANK_LINE.finditer(text))]
