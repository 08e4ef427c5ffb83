"""The one exception that front ends show to users without a traceback."""


class OsimlintError(Exception):
    """Something that the user can put right. The message names the cause and the remedy."""
