"""One module a format, imported only when used.

Each has `read(text, path) -> Reading` and, if the format has comments that leave the rendering
alone, `ignore_edit(text, offset, word)`. Every line end in `text` is LF.
"""


def names(spaced: str) -> frozenset[str]:
    """Keeps a long list of markup's names to a few lines."""
    return frozenset(spaced.split())
