"""An event's ranking and travellers, as tables to print and as a spreadsheet."""

from collections.abc import Sequence

from cardcore.bridge._event import Event
from cardcore.bridge._files.spreadsheets import csv_text
from cardcore.bridge._movements import joined
from cardcore.bridge._scoring import datum
from cardcore.bridge._standings import Result, Table, figure

SCORED_BY = {"matchpoints": "Matchpoints", "imps": "IMPs", "butler": "Butler IMPs"}


def _unit(event: Event) -> str:
    return "MP" if event._scoring == "matchpoints" else "IMP"


def _points(line: Result, counted: set[int]) -> list[str]:
    return [figure(each) * (line.table in counted) for each in (line.ns_points, line.ew_points)]


def travellers(event: Event, board_word: str = "Board", datum_word: str = "datum") -> list[Table]:
    """As on paper, a score stands in the column of the side that won it."""
    columns = ["NS", "EW", "contract", "NS +", "EW +", f"NS {_unit(event)}", f"EW {_unit(event)}"]
    tables = []
    for number, lines in event._travellers().items():
        counted = {line.table for line in lines._counted()}
        rows = [
            [joined(line.ns), joined(line.ew), line._outcome()]
            + [str(score) * (score > 0) for score in (line.score, -line.score)]
            + _points(line, counted)
            for line in sorted(lines, key=lambda line: line.ns)
        ]
        title = f"{board_word} {number}"
        if event._scoring == "butler" and (scores := [it.score for it in lines if not it.award]):
            title += f", {datum_word} {datum(scores):+}"
        tables.append(Table(title, columns, rows, [2]))
    return tables


def as_text(event: Event) -> str:
    parts = [SCORED_BY[event._scoring], event.ranking(), *travellers(event)]
    return "\n\n".join(map(str, parts)) + "\n"


def as_csv(event: Event) -> str:
    """The ranking, an empty row, and travellers that `read_travellers` takes."""
    ranking = event.ranking()
    merit = "percent" if event._scoring == "matchpoints" else "average"
    rows: list[Sequence[object]] = [
        ["field", "place", ranking._entrant, "name", "points", merit, "boards"]
    ]
    headings = {field: ranking._heading(field) for field in {p.field for p in ranking}}
    for p in ranking:
        figures = (round(p.points, 2), round(p.average if p.percent is None else p.percent, 2))
        name = p.name if p.name != str(p.entrant) else ""
        rows.append([headings[p.field], p.place, p.entrant, name, *figures, p.boards])
    unit = _unit(event)
    columns = ["board", "vulnerable", "NS", "EW", "contract", "declarer", "tricks", "NS score"]
    rows += [[], [*columns, f"NS {unit}", f"EW {unit}", "NS names", "EW names"]]
    for number, lines in event._travellers().items():
        counted = {line.table for line in lines._counted()}
        for line in lines:
            board = line.board
            told = line._outcome() if line.award else "pass" if board.passed_out else board.contract
            seated = [event._names[n] for n in event._seated(event._sittings[number, line.table])]
            names = [" & ".join(dict.fromkeys(seated[side::2])) for side in (0, 1)]
            rows.append(
                [number, board.vulnerable]
                + [side[0] if len(side) == 1 else joined(side) for side in (line.ns, line.ew)]
                + [told, board.declarer, board.tricks, None if line.award else line.score]
                + [float(points) if points else None for points in _points(line, counted)]
                + [name if not name.isdecimal() else "" for name in names]
            )
    return csv_text(rows)
