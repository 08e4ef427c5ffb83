import pytest
from lsprotocol import types

from osimlint.lsp.text import Text
from osimlint.prose.source import Splice


def change(first, last, new):
    span = types.Range(types.Position(*first), types.Position(*last))
    return types.TextDocumentContentChangePartial(span, new)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ([change((0, 99), (0, 99), "!")], "a😀b!\r\ncd"),
        ([change((7, 0), (7, 0), "!")], "a😀b\r\ncd!"),
        ([change((0, 2), (0, 2), "!")], "a!😀b\r\ncd"),
        ([change((1, 1), (1, 2), "\n"), change((0, 1), (0, 3), "\n")], "a\nb\r\nc\n"),
        ([change((0, 1), (0, 3), "\n"), change((1, 0), (2, 1), "-")], "a\n-d"),
    ],
    ids=["past a line", "past the text", "inside an emoji", "backwards", "forwards"],
)
def test_changes(changes, expected):
    assert Text("a😀b\r\ncd", "utf-16").changed(changes)[0].content == expected


@pytest.mark.parametrize(
    ("new", "splice"),
    [
        ("one 2 one", Splice(4, 7, "2")),
        ("one", Splice(3, 11, "")),
        ("one two one!", Splice(11, 11, "!")),
    ],
)
def test_a_whole_new_text_counts_as_the_part_that_differs(new, splice):
    whole = types.TextDocumentContentChangeWholeDocument(new)
    assert Text("one two one", "utf-16").changed([whole])[1] == [splice]
