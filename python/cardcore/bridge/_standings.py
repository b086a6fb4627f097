"""Travellers and rankings: from the scores on each board to the places."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cardcore._columns import aligned
from cardcore._errors import one_line
from cardcore.bridge._board import Board
from cardcore.bridge._entries import AVERAGE, AVERAGE_MINUS, AVERAGE_PLUS, IMPS_PER_PERCENT, Award
from cardcore.bridge._movements import joined
from cardcore.bridge._scoring import butler, cross_imps, matchpoints

SCORINGS: dict[str, Callable[[list[int]], Sequence[float]]] = {
    "matchpoints": matchpoints,
    "imps": cross_imps,
    "butler": butler,
}


class Table(NamedTuple):
    """Cells to print. The columns whose numbers are in `left` hold words, and the rest figures."""

    title: str
    columns: list[str]
    rows: list[list[str]]
    left: Sequence[int] = ()

    def __str__(self) -> str:
        cells = aligned([self.columns, *(map(one_line, row) for row in self.rows)], self.left)
        return f"{one_line(self.title)}\n{cells}" if self.title else cells


@dataclass(frozen=True)
class Result:
    """One line of a traveller. `score` is North-South's; the points are matchpoints or IMPs.

    An artificial score has `award`, each side's percentage, and its `score` is 0.
    """

    table: int
    ns: tuple[int, ...]
    ew: tuple[int, ...]
    board: Board
    score: int
    ns_points: float
    ew_points: float
    award: tuple[float, float] | None = None

    def _outcome(self) -> str:
        return str(Award(*self.award)) if self.award else self.board._outcome()


@dataclass(frozen=True)
class Placing:
    """One line of a ranking. Those who tie share a `place` within their `field`.

    With matchpoints, the place goes by `percent` of those possible. With IMPs that is None, and the
    place goes by the `average`.
    """

    field: int
    place: int
    entrant: int
    name: str
    points: float
    percent: float | None
    boards: int

    @property
    def average(self) -> float:
        """The points for each board that counts."""
        return self.points / (self.boards or 1)


class Traveller(list[Result]):
    """Every result on one board. It prints as a table."""

    def _counted(self) -> list[Result]:
        """A lone result has nothing to be compared with."""
        awards = [line for line in self if line.award]
        return awards if len(self) == len(awards) + 1 else list(self)

    def __str__(self) -> str:
        rows = [
            [str(r.table), joined(r.ns), joined(r.ew), r._outcome(), str(r.score) * (not r.award)]
            + [figure(points) for points in (r.ns_points, r.ew_points)]
            for r in self
        ]
        return str(Table("", ["table", "NS", "EW", "contract", "score", "NS", "EW"], rows))


class Ranking(list[Placing]):
    """Each field from first to last. It prints as a table for each."""

    # What is ranked.
    _entrant = "pair"

    def _heading(self, field: int) -> str:
        fields = max(placing.field for placing in self)
        if fields == 2:
            return ("North-South", "East-West")[field - 1]
        return f"Field {field}" * (fields > 2)

    def _tables(self) -> list[Table]:
        tables: dict[int, Table] = {}
        for at, p in enumerate(self):
            if p.field not in tables:
                merit = "average" if p.percent is None else "percent"
                columns = ["place", self._entrant, "name", "points", merit, "boards"]
                tables[p.field] = Table(self._heading(p.field), columns, [], [2])
            beside = self[max(at - 1, 0) : at + 2]
            is_tied = sum((other.field, other.place) == (p.field, p.place) for other in beside) > 1
            tables[p.field].rows.append(
                [
                    f"{p.place}{'=' * is_tied}",
                    str(p.entrant),
                    p.name if p.name != str(p.entrant) else "",
                    f"{p.points:.2f}",
                    f"{p.average:+.2f}" if p.percent is None else f"{p.percent:.2f}%",
                    str(p.boards),
                ]
            )
        return list(tables.values())

    def __str__(self) -> str:
        return "\n\n".join(map(str, self._tables()))


def figure(points: float) -> str:
    return f"{round(points, 2) + 0.0:g}"


def worth(share: float, scoring: str, size: int) -> float:
    """The points for an artificial score, on a board that has `size` lines."""
    if scoring == "matchpoints":
        return share * 2 * (size - 1) / 100
    return round((share - AVERAGE) * IMPS_PER_PERCENT, 9)


def compared(lines: list[int | Award], scoring: str, size: int) -> list[tuple[float, float]]:
    """Each side's points on each line of a traveller. Only real scores are compared, and Neuberg's
    formula scales their matchpoints as if there were `size` of them."""
    scores = [line for line in lines if not isinstance(line, Award)]
    sides: list[Sequence[float]] = [SCORINGS[scoring]([s * by for s in scores]) for by in (1, -1)]
    if scoring == "matchpoints" and size != len(scores):
        sides = [[(points + 1) * size / len(scores) - 1 for points in side] for side in sides]
    real = zip(*sides, strict=True)
    return [
        (worth(line.ns, scoring, size), worth(line.ew, scoring, size))
        if isinstance(line, Award)
        else next(real)
        for line in lines
    ]


def session_total(earned: list[tuple[float, float | None]]) -> float:
    """One entrant's points, from those of each board with its artificial percentage, if any.

    By Law 12C2(c), average-plus is at least, and average-minus at most, the mean of the others.
    """
    total = sum(points for points, _ in earned)
    for share, bound in ((AVERAGE_PLUS, max), (AVERAGE_MINUS, min)):
        if others := [points for points, own in earned if own != share]:
            mean = sum(others) / len(others)
            total += sum(bound(points, mean) - points for points, own in earned if own == share)
    return total


def in_places(placings: Iterable[Placing]) -> list[Placing]:
    """One field, from first to last."""

    def merit(placing: Placing) -> float:
        return round(placing.average if placing.percent is None else placing.percent, 9)

    firsts: dict[float, int] = {}
    return [
        dataclasses.replace(placing, place=firsts.setdefault(merit(placing), place))
        for place, placing in enumerate(sorted(placings, key=lambda it: -merit(it)), 1)
    ]
