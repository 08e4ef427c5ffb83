"""Lines up cells in columns."""

from collections.abc import Sequence

from osimlint.cli.console import printable


def table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        printable("  ".join(map(str.ljust, row, widths, strict=False))).rstrip() for row in rows
    )
