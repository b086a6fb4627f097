"""The score sheet."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from cardcore._drawn import Drawn
from cardcore._public import public


@public
@dataclass(frozen=True)
class Sheet(Drawn):
    """A match's score sheet. It prints as a table.

    Each of `rows` is a finished deal: a dict with the `headings`, which have one value, and the
    `columns`, which have a value for each seat. `footer` has the `totals`, and at the end whatever
    else is settled by seat, such as `chips`.
    """

    title: str
    headings: tuple[str, ...]
    columns: tuple[str, ...]
    rows: list[dict[str, Any]]
    footer: dict[str, list[Any]]
    winners: list[int]

    def to_dict(self) -> dict[str, Any]:
        """The sheet, ready for `json.dumps`. The footer's entries are at the top level."""
        names = {"headings": list(self.headings), "columns": list(self.columns)}
        figures = {"rows": self.rows, **self.footer, "winners": self.winners}
        return copy.deepcopy({"title": self.title} | names | figures)

    def __str__(self) -> str:
        names = [f"seat {seat}" for seat in range(len(self.footer["totals"]))]
        return self._as_table(self.title, names, str, "won by {}")

    def _as_table(
        self, title: str, names: Sequence[str], term: Callable[[str], str], won_by: str
    ) -> str:
        """`term` translates a heading or a cell."""
        last = self.columns[-1]
        blank = dict.fromkeys(self.columns, [None] * len(names))
        footer = [blank | {"deal": name, last: values} for name, values in self.footer.items()]
        rows = [*self.rows, *footer]
        margin = {name: [row.get(name) for row in rows] for name in self.headings}
        blocks = [_block("", margin, term)]
        for seat, player in enumerate(names):
            cells = {name: [row[name][seat] for row in rows] for name in self.columns}
            blocks.append(_block(player, cells, term))
        lines = [" | ".join(parts).rstrip() for parts in zip(*blocks, strict=True)]
        rule = "-+-".join("-" * len(block[0]) for block in blocks)
        split = 2 + len(self.rows)
        lines = [title, *lines[:2], rule, *lines[2:split], rule, *lines[split:]]
        if self.winners:
            lines.append(won_by.format(", ".join(names[seat] for seat in self.winners)))
        return "\n".join(lines)


def _block(title: str, columns: dict[str, list[Any]], term: Callable[[str], str]) -> list[str]:
    """Lines of one width: the title, the columns' names, and their cells."""
    padded = []
    for name, cells in columns.items():
        texts = [term(name), *("" if cell is None else term(str(cell)) for cell in cells)]
        padded.append([text.rjust(max(map(len, texts))) for text in texts])
    lines = [title, *(" ".join(cells) for cells in zip(*padded, strict=True))]
    return [line.rjust(max(map(len, lines))) for line in lines]
