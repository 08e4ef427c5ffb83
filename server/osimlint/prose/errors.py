"""Why a file gives no prose."""

from osimlint.errors import OsimlintError


class UnreadableError(OsimlintError):
    """The system would not let the file be read."""


class NotProseError(OsimlintError):
    """The data is binary or damaged."""


class EncodingError(NotProseError):
    """The data is text, but damaged or in an encoding that cannot be told."""


class TooLargeError(OsimlintError):
    """The data is over the size limit."""


class UnclosedError(OsimlintError):
    """A construct is never closed, so nothing after its start can be told from code."""
