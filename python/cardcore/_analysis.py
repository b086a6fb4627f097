"""What a search found."""

from dataclasses import dataclass, field
from typing import Any, cast

from cardcore._columns import aligned
from cardcore._core import Move, View
from cardcore._drawn import Drawn
from cardcore._public import public
from cardcore._reasons import Coach, Reason


@public
@dataclass(frozen=True)
class MoveValue:
    """One move of an analysis. `value` is its mean payoff; 0 with no `visits` means unknown."""

    move: Move
    value: float
    visits: int

    # Not a field: it has no part in equality.
    _coach = cast("Coach | None", None)

    @property
    def reason(self) -> Reason:
        """Why it is good or bad. It is measured when first asked for, which takes a moment."""
        return self._coach.reason(self.move) if self._coach else Reason("unmeasured")


@public
@dataclass(frozen=True, slots=True)
class Analysis(Drawn):
    """Every legal move, or those that `among` named, best first. It prints as a table.

    `seconds` has no part in `==`. Where the choice is pure luck there is no search, and
    `simulations` is 0.
    """

    moves: list[MoveValue]
    simulations: int
    seconds: float = field(compare=False)

    @classmethod
    def _of(
        cls, view: View, moves: list[tuple[Move, float, int]], simulations: int, seconds: float
    ) -> "Analysis":
        coach = Coach(view, [move for move, *_ in moves])
        entries = [MoveValue(*entry) for entry in moves]
        for entry in entries:
            vars(entry)["_coach"] = coach
        return cls(entries, simulations, seconds)

    @property
    def best(self) -> Move:
        """The move that the bot would choose."""
        return self.moves[0].move

    def to_dict(self, *, reasons: bool = False) -> dict[str, Any]:
        """The analysis, ready for `json.dumps`. With `reasons`, each move has its English one."""
        return {
            "best": str(self.best),
            "simulations": self.simulations,
            "seconds": self.seconds,
            "moves": [
                {"move": str(entry.move), "value": entry.value, "visits": entry.visits}
                | ({"reason": str(entry.reason)} if reasons else {})
                for entry in self.moves
            ],
        }

    def __str__(self) -> str:
        visits = max(sum(entry.visits for entry in self.moves), 1)
        rows: list[list[object]] = [["move", "value", "visits", "share"]]
        for entry in self.moves:
            value = f"{entry.value:+.3f}" if entry.visits or entry.value else "-"
            rows.append([entry.move, value, f"{entry.visits:,}", f"{entry.visits / visits:.1%}"])
        noun = "simulation" if self.simulations == 1 else "simulations"
        total = f"{self.simulations:,} {noun} in {self.seconds:.3f} s"
        return f"{aligned(rows, left=[0])}\n{total}"
