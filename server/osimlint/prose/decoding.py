"""Turns bytes into text, and refuses those that can be read in more than one way, or in none."""

import codecs
from collections.abc import Sequence

import chardet

from osimlint.prose.errors import EncodingError, NotProseError
from osimlint.prose.lines import LINE_END

# Browsers read the ISO encodings as these too, and a fix may bring a letter that ASCII lacks.
_SUPERSETS = {"ascii": "utf-8", "iso8859-1": "cp1252", "iso8859-9": "cp1254"}
_CERTAIN = 0.9  # chardet's confidence in a byte order mark or a declaration, but in no guess.
# A few accents fit many code pages, so those of the languages that have models are favoured.
_FAVOUR = 1.08
# Of the bytes that are not UTF-8. In a code page, far fewer pairs than this spell UTF-8 by chance.
_MIXED = 0.1


def decode(data: bytes, name: str, code_pages: Sequence[str]) -> tuple[str, str]:
    """The text and its encoding. `code_pages` are the likely ones, and the first the likeliest."""
    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=len(data) + 1,
        compat_names=False,
        exclude_encodings=["utf-7", "hz"],  # Plain ASCII can look like these.
    )
    if guesses[0]["encoding"] is None:
        raise NotProseError(f"{name}: binary data, not text")
    scores = _scores(guesses, code_pages)
    encoding = max(scores, key=scores.__getitem__, default="utf-8")
    is_guess = guesses[0]["confidence"] < _CERTAIN
    if is_guess and _is_partly_utf8(data):
        encoding = "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(encoding, "replace")
        cause = f"the byte 0x{error.object[error.start]:02X} is not valid {label(encoding)}"
        raise _refusal(name, before, f"{cause}; retype that character") from error
    if "\0" in text:
        raise _refusal(name, text.partition("\0")[0], "a zero byte, which no text has; delete it")
    if is_guess and encoding == code_pages[0]:
        _refuse_if_unclear(data, name, text, code_pages)
    return text, encoding


def label(encoding: str) -> str:
    """The name that editors show."""
    return encoding.upper().removesuffix("-SIG").replace("CP12", "Windows-12")


def _scores(guesses: list[chardet.DetectionDict], code_pages: Sequence[str]) -> dict[str, float]:
    usual = {"utf-8", *code_pages}
    scores: dict[str, float] = {}
    for guess in guesses:
        if name := guess["encoding"]:
            encoding, confidence = _SUPERSETS.get(name, name), guess["confidence"]
            if encoding in usual:
                scores.setdefault(encoding, _FAVOUR * confidence)
            elif confidence > chardet.MINIMUM_THRESHOLD:
                scores.setdefault(encoding, confidence)
    return scores


def _is_partly_utf8(data: bytes) -> bool:
    """Any bytes fit some code page, so a guess would garble a file for one stray byte."""
    valid = data.decode("utf-8", "ignore")
    letters = len(valid) - len(valid.encode("ascii", "ignore"))
    return data.startswith(codecs.BOM_UTF8) or letters > _MIXED * (len(data) - len(valid.encode()))


def _refuse_if_unclear(data: bytes, name: str, text: str, code_pages: Sequence[str]) -> None:
    """In a guess, English outweighs the few lines of another language that stand in it."""
    encoding, *others = code_pages
    for other in others:
        other_text = data.decode(other, "replace")
        if other_text != text and "\ufffd" not in other_text:
            at = next(at for at, letter in enumerate(text) if letter != other_text[at])
            cause = f"{text[at]} in {label(encoding)} is {other_text[at]} in {label(other)}"
            raise _refusal(name, text[:at], f"the encoding is unclear: {cause}; save it as UTF-8")


def _refusal(name: str, before: str, cause: str) -> EncodingError:
    return EncodingError(f"{name}: line {len(LINE_END.findall(before)) + 1}: {cause}")
