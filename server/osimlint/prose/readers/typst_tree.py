"""Typst's own parser, in a process of its own: a very deep tree overflows its stack."""

import json
import subprocess
import sys
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from typst_syntax import SyntaxNode

_OPAQUE = ("equation", "raw block")
_TOO_DEEP = 3


class Node(NamedTuple):
    kind: str
    """As Typst's messages name it. An error's kind is its message."""
    start: int
    end: int
    children: list[Node]


def parse(text: str) -> Node:
    # With -P, this folder's modules do not hide the standard ones of the same names.
    command = [sys.executable, "-P", __file__]
    data = text.encode(errors="replace")
    done = subprocess.run(command, input=data, capture_output=True, check=False)
    if done.returncode == 1:
        raise RuntimeError(done.stderr.decode(errors="replace"))
    if done.returncode:
        raise RecursionError
    return _node(json.loads(done.stdout))


def _node(fields: list[Any]) -> Node:
    return Node(fields[0], fields[1], fields[2], [_node(child) for child in fields[3]])


def _tree(node: SyntaxNode, start: int) -> Node:
    """The parser counts bytes, so offsets come from the lengths of the leaves."""
    kind = node.kind()
    if kind.is_error():
        return Node(node.errors()[0].message, start, start + len(node.text()), [])
    if node.is_leaf() or (kind.name in _OPAQUE and not node.is_erroneous()):
        return Node(kind.name, start, start + len(node.full_text()), [])
    children, end = [], start
    for child in node.children():
        children.append(_tree(child, end))
        end = children[-1].end
    return Node(kind.name, start, end, children)


if __name__ == "__main__":
    import typst_syntax

    try:
        print(json.dumps(_tree(typst_syntax.parse(sys.stdin.buffer.read().decode()), 0)))
    except RecursionError:
        sys.exit(_TOO_DEEP)
