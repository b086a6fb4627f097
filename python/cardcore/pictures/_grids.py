"""Things that are tables of figures, and the two ways to draw such a table."""

from __future__ import annotations

import itertools
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from cardcore._analysis import Analysis
from cardcore._review import Review
from cardcore._scoring.sheet import Sheet
from cardcore.pictures._canvas import PORTRAIT_WIDTH, Canvas, escaped, fitted, text_width, wrapped
from cardcore.pictures._captions import Captions
from cardcore.pictures._faces import BLACK, PAPER
from cardcore.pictures._felt import FELT
from cardcore.words import _reviews

if TYPE_CHECKING:
    from cardcore.bridge import PlayAnalysis, TrickTable

_ROW = 28
_SIZE = 15
_BAR = 120
_WIDEST = 260


@dataclass
class Grid:
    """`groups` name runs of columns. `bars` has a share for each row, and `footer` is in bold."""

    title: str
    columns: list[str]
    rows: list[list[str]]
    footer: list[list[str]] = field(default_factory=list)
    groups: list[tuple[str, int]] = field(default_factory=list)
    bars: list[float] = field(default_factory=list)
    note: str = ""
    # Lines of text, in place of any columns.
    prose: list[str] = field(default_factory=list)


def of_analysis(analysis: Analysis, captions: Captions) -> Grid:
    shares = [entry.visits / max(analysis.simulations, 1) for entry in analysis.moves]
    rows = [
        [captions.words.move(it.move), f"{it.value:+.3f}", f"{it.visits:,}", f"{share:.1%}"]
        for it, share in zip(analysis.moves, shares, strict=True)
    ]
    note = captions("{:,} simulations in {:.3f} s").format(analysis.simulations, analysis.seconds)
    columns = [captions(name) for name in ("move", "value", "visits", "share")]
    return Grid("", columns, rows, bars=shares, note=note)


def of_review(review: Review, captions: Captions, is_portrait: bool) -> Grid:
    words = captions.words
    if is_portrait:
        # A reason is too long for a column, so a phone gets the review's sentences.
        prose: list[str] = []
        for line in words.review(review):
            is_new_mistake = bool(prose) and not line.startswith(" ")
            prose += [""] * is_new_mistake + wrapped(line.split(), _SIZE, PORTRAIT_WIDTH - 44, " ")
        return Grid("", [], [], prose=prose)
    rows = [
        [
            _reviews.place(it, words.code),
            words._spell_move(it.played),
            words._spell_move(it.best),
            _reviews.loss(it, words.code),
            words.advice(it),
        ]
        for it in review.mistakes
    ]
    columns = ["", *(captions(name) for name in ("move", "better", "cost", "reason"))]
    return Grid(_reviews.heading(review, words.code), columns if rows else [""], rows)


def of_sheet(sheet: Sheet, captions: Captions) -> Grid:
    seats = range(len(sheet.footer["totals"]))
    written = sheet.to_dict()
    names = captions.names(len(seats), captions.words._players(sheet))
    # In a tour of rubbers the players change seats, so the dealer is a point of the compass.
    dealers = [captions(letter) for letter in "NESW"] if "rubbers" in written else names

    def cell(value: Any, name: str = "") -> str:
        if value is None:
            return ""
        if name == "contract":
            return captions.call(value)
        return dealers[value] if name == "dealer" else captions(str(value))

    rows = [
        [cell(row[name], name) for name in sheet.headings]
        + [cell(row[name][seat]) for seat in seats for name in sheet.columns]
        for row in sheet.rows
    ]
    blank = [""] * (len(sheet.columns) - 1)
    footer = [
        [captions(name), *[""] * (len(sheet.headings) - 1)]
        + [text for value in values for text in (*blank, cell(value))]
        for name, values in sheet.footer.items()
    ]
    columns = [captions.words.term(name) for name in (*sheet.headings, *sheet.columns * len(seats))]
    groups = [("", len(sheet.headings)), *((name, len(sheet.columns)) for name in names)]
    winners = ", ".join(names[seat] for seat in sheet.winners)
    note = captions("won by {}").format(winners) if winners else ""
    return Grid(captions.words._sheet_title(sheet), columns, rows, footer, groups, note=note)


def of_trick_table(table: TrickTable, captions: Captions) -> Grid:
    tricks = table.to_dict()
    rows = [[captions(seat), *map(str, row.values())] for seat, row in tricks.items()]
    return Grid("", ["", *map(captions.call, tricks["N"])], rows)


def of_play_analysis(analysis: PlayAnalysis, captions: Captions) -> Grid:
    marks = {mistake.place: "?" * mistake.cost for mistake in analysis.mistakes}
    cards = [
        captions.words.short(card) + marks.get(at, "") for at, card in enumerate(analysis.play)
    ]
    rows = []
    for at in range(0, len(cards), 4):
        better = "; ".join(
            captions.words.cards(mistake.better)
            for mistake in analysis.mistakes
            if at <= mistake.place < at + 4
        )
        played = [*cards[at : at + 4], "", "", ""][:4]
        rows.append([str(at // 4 + 1), *played, str(analysis.trace[: at + 5][-1]), better])
    columns = [captions("trick"), "1", "2", "3", "4", captions("tricks"), captions("better")]
    return Grid(captions("The declarer can take {}.").format(analysis.trace[0]), columns, rows)


def in_panels(grid: Grid) -> list[Grid]:
    """The grid cut into panels that each fit a phone. Every panel repeats the first column."""
    if not (widths := _widths(grid)):
        return [grid]
    # A named group of columns is never split.
    parts: list[tuple[str, list[int]]] = []
    start = 0
    for name, span in grid.groups or [("", len(widths))]:
        columns = list(range(start, start + span))
        parts += [(name, columns)] if name else [("", [column]) for column in columns]
        start += span
    first, *rest = parts
    panels = [[first]]
    for part in rest:
        width = sum(widths[column] for _, columns in (*panels[-1], part) for column in columns)
        if width > PORTRAIT_WIDTH - 24 and len(panels[-1]) > 1:
            panels.append([first])
        panels[-1].append(part)

    def panel(kept: list[tuple[str, list[int]]]) -> Grid:
        def cut(cells: list[str]) -> list[str]:
            return [cells[column] for _, columns in kept for column in columns]

        has_groups = any(name for name, _ in kept)
        groups = [(fitted(name, _SIZE, _WIDEST / 2), len(columns)) for name, columns in kept]
        return Grid(
            fitted(grid.title, _SIZE, PORTRAIT_WIDTH - 44) if kept is panels[0] else "",
            cut(grid.columns),
            [*map(cut, grid.rows)],
            [cells for cells in map(cut, grid.footer) if any(cells[1:])],
            groups if has_groups else [],
            note=grid.note if kept is panels[-1] else "",
        )

    return [*map(panel, panels)]


def as_html(grid: Grid) -> str:
    """It sets no colour of text, so that it suits light pages and dark ones."""
    if grid.prose:
        return f"<p>{'<br>'.join(map(escaped, grid.prose))}</p>"
    pad = "padding:.2em .6em;white-space:nowrap"
    rule = "1px solid #8888"
    starts = set(itertools.accumulate(span for _, span in grid.groups))

    def row(cells: list[str], tag: str = "td", style: str = "", end: str = "") -> str:
        edges = [f";border-left:{rule}" * (at in starts) for at in range(len(cells))]
        inner = "".join(
            f'<{tag} style="{pad};text-align:right{edge}">{escaped(text)}</{tag}>'
            for text, edge in zip(cells, edges, strict=True)
        )
        return f'<tr style="{style}">{inner}{end}</tr>' if style else f"<tr>{inner}{end}</tr>"

    groups = "".join(
        f'<th colspan="{span}" style="{pad};text-align:center">{escaped(name)}</th>'
        for name, span in grid.groups
    )
    head = (groups and f"<tr>{groups}</tr>") + row(grid.columns, "th", f"border-bottom:{rule}")
    bars = [
        f'<td><div style="width:{share * _BAR:.0f}px;height:.8em;background:#3a9c6b"></div></td>'
        for share in grid.bars
    ]
    body = "".join(row(cells, end=bars[at] if bars else "") for at, cells in enumerate(grid.rows))
    foot = "".join(row(cells, style=f"border-top:{rule};font-weight:600") for cells in grid.footer)
    if grid.note:
        across = (
            f'colspan="{len(grid.columns) + bool(bars)}" style="padding:.2em .6em;text-align:left"'
        )
        foot += f"<tr><td {across}>{escaped(grid.note)}</td></tr>"
    caption = grid.title and f'<caption style="font-weight:600">{escaped(grid.title)}</caption>'
    return (
        f'<table style="border-collapse:collapse">{caption}<thead>{head}</thead>'
        f"<tbody>{body}</tbody><tfoot>{foot}</tfoot></table>"
    )


def as_svg(*grids: Grid) -> str:
    """One under another."""
    canvas = Canvas("en")
    width = max(
        _draw(canvas, grid, canvas.bottom + (36 if canvas.bottom else 24)) for grid in grids
    )
    title = grids[0].title or ", ".join(grids[0].columns) or " ".join(grids[0].prose)
    return canvas.finish(title, width, canvas.bottom + 12, PAPER)


def _widths(grid: Grid) -> list[float]:
    lines = [grid.columns, *grid.rows, *grid.footer]
    widths = [
        max(text_width(text, _SIZE) for text in cells) + 20 for cells in zip(*lines, strict=True)
    ]
    ends = list(itertools.accumulate(span for _, span in grid.groups))
    for (name, span), end in zip(grid.groups, ends, strict=True):
        wanted = min(text_width(name, _SIZE), _WIDEST) + 20
        widths[end - span] += max(0, wanted - sum(widths[end - span : end]))
    return widths


def _draw(canvas: Canvas, grid: Grid, y: float) -> float:
    """It returns the width that it took."""
    lines, widths = [grid.columns, *grid.rows, *grid.footer], _widths(grid)
    ends = list(itertools.accumulate(span for _, span in grid.groups))
    edges = list(itertools.accumulate(widths, initial=12.0))
    words = max(text_width(text, _SIZE) for text in (grid.title, grid.note, *grid.prose))
    width = max(edges[-1] + _BAR * bool(grid.bars), min(words, 3 * _WIDEST) + 32) + 12

    if grid.title:
        canvas.text(fitted(grid.title, _SIZE, width - 44), 22, y, _SIZE, FELT, "start", bold=True)
        y += _ROW
    for (name, span), end in zip(grid.groups, ends, strict=True):
        left, right = edges[end - span], edges[end]
        canvas.text(fitted(name, _SIZE, _WIDEST), (left + right) / 2, y, _SIZE, BLACK, bold=True)
        if end < len(widths):
            canvas.box(right, y - _ROW / 2, 1, _ROW * (len(lines) + 1), "#ccc7b8")
    y += _ROW * bool(grid.groups)
    for number, cells in enumerate(lines if widths else []):
        is_body = 0 < number <= len(grid.rows)
        if number == 1 or (number and not is_body):
            canvas.box(12, y - _ROW / 2, width - 24, 1, "#ccc7b8")
        for text, right in zip(cells, edges[1:], strict=True):
            canvas.text(text, right - 10, y, _SIZE, BLACK, "end", bold=not is_body)
        if grid.bars and is_body:
            canvas.box(edges[-1], y - 6, grid.bars[number - 1] * _BAR, 12, "#3a9c6b", 2)
        y += _ROW
    for number, line in enumerate(grid.prose or [grid.note]):
        canvas.text(fitted(line, _SIZE, width - 44), 22, y + 22 * number, _SIZE, FELT, "start")
    return width
