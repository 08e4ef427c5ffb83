"""Ways to look at what a reader made of a source."""

import re
from pathlib import Path

import pytest

from osimlint.prose.formats import format_for_path, read_prose
from osimlint.prose.words import find_words


@pytest.fixture
def read():
    return lambda source, name: read_prose(source, format_for_path(name), Path(name))


@pytest.fixture
def words(read):
    """Each word that the detector would see, with its span in the source."""
    return lambda source, name: [
        (word.text, block.source_span(word.start, word.end))
        for block in read(source, name).blocks
        for word in find_words(block.text)
    ]


@pytest.fixture
def assert_read(words):
    """Each "yes" in the source is read as prose, at its own place, and no "no" is."""

    def check(source, name):
        source = source.replace("\n", "\r\n")
        found = sorted(span for word, span in words(source, name) if word.lower() in ("yes", "no"))
        assert found == [word.span() for word in re.finditer("[Yy]es", source)]

    return check


@pytest.fixture
def covered(read, words):
    """The words that lie in a source's `protected` spans, or in its `quotations`."""

    def find(source, name, kind):
        spans = getattr(read(source, name), kind)
        return " ".join(word for word, span in words(source, name) if spans.overlap(*span))

    return find
