"""Finds the words of a text, as opposed to its code, URLs, paths, identifiers and numbers."""

import re
import unicodedata
from typing import NamedTuple

CODE = re.compile(r"`[^`]{1,200}`")
# A full stop after an initial, a title or a Latin abbreviation ends no sentence.
SENTENCE_END = re.compile(
    r"(?:[!?…]|\.(?<!\b[A-Z]\.)(?<!\b[A-Z][a-z]\.)(?<!Mrs\.)(?<!\.[a-z]\.)(?<!\bvs\.))[\"')\]*]* "
)

_SENTENCE_OR_LABEL_END = re.compile(rf"{SENTENCE_END.pattern}|:\** ")
_SEPARATOR = re.compile(r"[—–…]|(?<=\w)-{2,3}(?=\w)|\.\.\.(?!/)")
_QUOTE = re.compile('"')
_QUOTE_REACH = 3000  # Characters, so that a huge block is not searched whole.
_OPENING_QUOTE = re.compile(r'"\w|(?<![^\s(\[—–*-])"\S')
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
_PROSE_CHUNK = re.compile(
    r"(?<!\S)([(\[\"'*«¿¡]*+)([^\W\d_]++(?:['-][^\W\d_]++)*+)[)\]\"'*».,;:!?]*+(?:\[\d+\])*+(?!\S)"
)


class Word(NamedTuple):
    start: int
    text: str
    opens_sentence: bool

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_common(self) -> bool:
        """Whether its case allows it to be an ordinary word, not a name or an acronym."""
        if self.text.islower():
            return True
        return self.opens_sentence and (len(self.text) == 1 or self.text[1:].islower())


def find_words(text: str) -> list[Word]:
    bare = _SEPARATOR.sub(_blank, CODE.sub(lambda code: "_" * len(code[0]), text))
    openings = {0, *(end.end() for end in _SENTENCE_OR_LABEL_END.finditer(text))}
    words = []
    for chunk in _PROSE_CHUNK.finditer(bare):
        opening, body = chunk.groups()
        start = chunk.start(2)
        opens = chunk.start() in openings or (opening == '"' and text.endswith(",", 0, start - 2))
        if "-" in body:
            words += [
                Word(start + part.start(), part[0], opens and not part.start())
                for part in _WORD.finditer(body)
            ]
        else:
            words.append(Word(start, body, opens))
    return words


def is_quoted(text: str, at: int) -> bool:
    """Whether a place is inside double quotes, which may nest.

    The text may start or end in the middle of them.
    """
    depth = 0
    for mark in _QUOTE.finditer(text, max(at - _QUOTE_REACH, 0), at + _QUOTE_REACH):
        if mark.start() >= at:
            return depth > 0 or not _OPENING_QUOTE.match(text, mark.start())
        depth = depth + 1 if _OPENING_QUOTE.match(text, mark.start()) else max(depth - 1, 0)
    return depth > 0


def fold(word: str) -> str:
    """Return the word as the lexicon spells it: in lower case, without accents."""
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFD", word.lower())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])
