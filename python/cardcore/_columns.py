"""Results as tables of plain text."""

from __future__ import annotations

from collections.abc import Container, Iterable


def aligned(rows: Iterable[Iterable[str]], left: Container[int] = ()) -> str:
    """Each column is set flush right, unless its number is in `left`."""
    columns = []
    for number, cells in enumerate(zip(*rows, strict=True)):
        width, pad = max(map(len, cells)), str.ljust if number in left else str.rjust
        columns.append([pad(cell, width) for cell in cells])
    return "\n".join("  ".join(row).rstrip() for row in zip(*columns, strict=True))
