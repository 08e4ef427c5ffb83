"""Writes to a terminal or a log, where users' text must stay text."""

import os
import re
import sys
from typing import Literal

Style = Literal["bold", "dim", "red", "green", "cyan"]
_STYLE_CODES: dict[Style, str] = {
    "bold": "1",
    "dim": "2",
    "red": "1;31",
    "green": "32",
    "cyan": "36",
}
# Controls, line separators, bidirectional overrides, undecodable bytes in file names, and the
# bracket that makes "##[" a command to CI runners wherever it stands in a line.
_UNSAFE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]|(?<=##)\[|(?<=##vso)\["
)


def printable(text: str) -> str:
    return _UNSAFE.sub(lambda found: _escape(ord(found[0])), text)


def _escape(code_point: int) -> str:
    return f"\\x{code_point:02x}" if code_point < 0x100 else f"\\u{code_point:04x}"


def paint(text: str, style: Style) -> str:
    """The text in a style, if standard output shows colour."""
    if os.environ.get("NO_COLOR"):
        return text
    is_capable = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    if is_capable or os.environ.get("FORCE_COLOR"):
        return f"\x1b[{_STYLE_CODES[style]}m{text}\x1b[0m"
    return text


def complain(message: str) -> None:
    print(f"osimlint: {printable(message)}", file=sys.stderr)
