"""Why a move is good or bad: what came of it beside another, in the same sampled deals."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from cardcore import _core, _hooks
from cardcore._core import Move, View
from cardcore._public import public

if TYPE_CHECKING:
    from numpy.typing import NDArray

# Whether more of a measure is better. `SHARES` either happen in a deal or do not.
SHARES = {
    "wins": True,
    "loses": False,
    "picks_up": False,
    "makes_take": True,
    "queen": False,
    "shoots": True,
    "allows_moon": False,
    "makes_bid": True,
    "makes_contract": True,
    "defeats": True,
}
MEANS = {"points": True, "penalty": False, "tricks": True, "trumps": True, "estimate": True}
# A reason names one of these only for so large a difference, and else falls back on the result.
_LEAST_GAP = {
    **dict.fromkeys(("picks_up", "makes_take", "queen", "shoots", "allows_moon", "makes_bid"), 0.1),
    **dict.fromkeys(("makes_contract", "defeats"), 0.0),
    "trumps": 0.25,
}
_STANDARD_ERRORS = 2
_SEED = 0
_MAX_RIVALS = 8


@public
@dataclass(frozen=True, slots=True)
class Reason:
    """What was measured or proved of a move. `str` tells it in English; see `Language.advice`.

    `kind` says what `figure` is. `other_figure` is the same for `other`, the move that it is
    weighed against. They are means over so many sampled `deals`, or exact if that is 0.
    """

    kind: str
    figure: float | None = None
    other: Move | None = None
    other_figure: float | None = None
    deals: int = 0

    def __str__(self) -> str:
        return _hooks.advice(self)


class Comparison:
    """Some moves of a view, each tried in the same sampled deals, or else solved."""

    def __init__(self, view: View, deals: int, seed: int = _SEED) -> None:
        self._view = view
        self._seed = seed
        self.deals = deals
        # About what a choice can change in this game's payoffs.
        self.scale = 0.0
        self.proofs: dict[Move, float | None] = {}
        self._figures: dict[Move, dict[str, NDArray[Any]]] = {}

    def add(self, moves: list[Move]) -> Comparison:
        """Tries the moves that are new to it. It must not have been doubled."""
        new = [it for it in moves if it not in self._figures and it not in self.proofs]
        self._figures |= self._tried(new) if new else {}
        return self

    def double(self) -> None:
        """Tries its moves in as many deals again."""
        import numpy as np

        self._seed += 1
        for move, more in self._tried(list(self._figures)).items():
            own = self._figures[move]
            self._figures[move] = {name: np.concatenate([own[name], more[name]]) for name in own}
        self.deals *= 2

    def _tried(self, moves: list[Move]) -> dict[Move, dict[str, NDArray[Any]]]:
        import numpy as np

        found = _core.compare(self._view, moves, self.deals, self._seed)
        self.scale = found["scale"]
        if "proofs" in found:
            self.proofs |= zip(found["moves"], found["proofs"], strict=True)
            return {}
        tables = {name: np.array(rows) for name, rows in found["figures"].items()}
        return {
            move: {name: table[:, column] for name, table in tables.items()}
            for column, move in enumerate(found["moves"])
        }

    def gain(self, move: Move, other: Move, measure: str = "value") -> tuple[float, float]:
        """How much more the move has than the other, and the standard error of that."""
        if self.proofs:
            own, others = self.proofs[move], self.proofs[other]
            return (0, math.inf) if own is None or others is None else (own - others, 0)
        gaps = self._figures[move][measure] - self._figures[other][measure]
        return float(gaps.mean()), float(gaps.std(ddof=1)) / math.sqrt(len(gaps))

    def reason(self, move: Move, other: Move | None) -> Reason:
        if self.proofs:
            return self._proved(move, other)
        *measures, _value = self._figures[move]
        if other is None:
            return Reason(measures[-1], self._mean(move, measures[-1]), deals=self.deals)
        gain, error = self.gain(move, other)
        if abs(gain) <= _STANDARD_ERRORS * error:
            return Reason("level", other=other, deals=self.deals)
        telling = (it for it in measures if self._tells(move, other, it, is_better=gain > 0))
        if kind := next(telling, None):
            return Reason(kind, self._mean(move, kind), other, self._mean(other, kind), self.deals)
        return Reason("better" if gain > 0 else "worse", abs(gain), other, deals=self.deals)

    def _mean(self, move: Move, measure: str) -> float:
        return float(self._figures[move][measure].mean())

    def _tells(self, move: Move, other: Move, measure: str, is_better: bool) -> bool:
        """Whether the measure differs beyond doubt, and in the way that the values do."""
        gap, error = self.gain(move, other, measure)
        # That taking the cards picks them up is no news.
        is_plain = measure == "picks_up" and "take" in (move.kind, other.kind)
        agrees = ((gap > 0) == (SHARES | MEANS)[measure]) == is_better
        # The result itself needs no second test, since the values have passed theirs.
        least = max(_STANDARD_ERRORS * error, _LEAST_GAP[measure]) if measure in _LEAST_GAP else 0
        return abs(gap) > least and agrees and not is_plain

    def _proved(self, move: Move, other: Move | None) -> Reason:
        own = self.proofs[move]
        others = None if other is None else self.proofs[other]
        if own is None:
            return Reason("unproved")
        game = self._view.game
        is_won_or_lost = game.players == 1 or game._engine.is_won_or_lost
        kind = ("patience" if game.players == 1 else "forced") if is_won_or_lost else "exact"
        return Reason(kind, own) if others in (None, own) else Reason(kind, own, other, others)


def usual_deals(view: View) -> int:
    """The deals that a comparison can afford in about a tenth of a second for each move."""
    game = view.game
    if game.id == "bridge":
        return 200 if view.phase != "play" else 40
    if game.players == 1 or game._info._class:
        return {"klondike": 400, "spider": 40}.get(game.id, 100)
    # A result that is all or nothing is the noisier.
    return 1200 if game._engine.is_won_or_lost else 400


class Coach:
    """Gives the reasons of one analysis. It measures nothing until one is asked for."""

    def __init__(self, view: View, moves: list[Move]) -> None:
        self._view = view
        # Best first.
        self._moves = moves
        self._comparison: Comparison | None = None

    def reason(self, move: Move) -> Reason:
        if len(self._view.legal_moves()) == 1:
            return Reason("only")
        self._comparison = self._comparison or Comparison(self._view, usual_deals(self._view))
        best, *rest = self._moves
        if move != best:
            return self._comparison.add(self._moves).reason(move, best)
        # The next in line is often its equal, so the best is set against the first that differs.
        rest = [it for it in rest if it.kind != "resign"]
        for rivals in (rest[:3], rest[:_MAX_RIVALS]):
            self._comparison.add([best, *rivals])
            reasons = [self._comparison.reason(best, rival) for rival in rivals]
            for rival, reason in zip(rivals, reasons, strict=True):
                if reason.kind != "level" and self._comparison.gain(best, rival)[0] > 0:
                    return reason
        return reasons[0] if reasons else self._comparison.reason(best, None)
