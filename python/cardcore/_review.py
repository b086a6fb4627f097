"""A seat's mistakes in a deal or a match, judged by what it knew at the time."""

from __future__ import annotations

import itertools
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cardcore import _core, _hooks
from cardcore._core import Move, State, View
from cardcore._drawn import Drawn
from cardcore._errors import of_kind
from cardcore._game import Game
from cardcore._match import Match
from cardcore._public import public
from cardcore._reasons import Comparison, Reason, usual_deals
from cardcore._work.chunks import with_progress_bar
from cardcore.bots import Expert

# A mistake costs at least this share of the game's scale, and this many standard errors.
_LEAST_LOSS = 0.08
_STANDARD_ERRORS = 3
# A loss is first measured on this share of the usual deals, and then doubled while it is in doubt.
_FIRST_SHARE = 0.25
_FEWEST_DEALS = 24
_MAX_DOUBLINGS = 3


@public
@dataclass(frozen=True, slots=True)
class Mistake:
    """The move `played`, at `index` in the history, where `best` would have paid `loss` more.

    `view` is what the seat saw then, and `deal` counts a match's deals from 1.
    """

    index: int
    played: Move
    best: Move
    loss: float
    reason: Reason
    deal: int
    view: View = field(repr=False)


@public
@dataclass(frozen=True, slots=True)
class Review(Drawn):
    """A `seat`'s `mistakes`, worst first, among its `choices`. It prints and draws itself."""

    game: Game
    seat: int
    choices: int
    mistakes: list[Mistake]

    def to_dict(self) -> dict[str, Any]:
        """The review, ready for `json.dumps`."""
        mistakes = [
            {"index": it.index, "deal": it.deal, "played": str(it.played), "best": str(it.best)}
            | {"loss": it.loss, "reason": str(it.reason)}
            for it in self.mistakes
        ]
        return {"seat": self.seat, "choices": self.choices, "mistakes": mistakes}

    def __str__(self) -> str:
        return "\n".join(_hooks.tell_review(self))


class _Choice(NamedTuple):
    number: int
    deal: int
    view: View
    played: Move


@public
def review(table: State | Match, seat: int = 0, *, progress: bool | str = False) -> Review:
    """Find a seat's real mistakes, from what it knew when it chose, and never from hindsight.

    Wherever `Expert` would have played otherwise, both moves are tried in the same sampled deals. A
    loss counts only if it is too large to be noise. The result is the same on any machine.

    `progress` draws a bar; text is its title.
    """
    of_kind(table, State | Match, "a State or a Match")
    seat = _core.whole_number(seat, "seat", 0, table.game.players - 1)
    choices = list(_choices(table, seat))
    mistakes: list[Mistake] = []

    def judge_each() -> Generator[range]:
        for done, choice in enumerate(choices):
            mistakes.extend(filter(None, [_judge(choice)]))
            yield range(done, done + 1)

    steps = judge_each()
    title = progress if isinstance(progress, str) else "Reviewing"
    for _ in with_progress_bar(steps, title, 0, len(choices)) if progress else steps:
        pass
    mistakes.sort(key=lambda mistake: (-mistake.loss, mistake.index))
    return Review(table.game, seat, len(choices), mistakes)


def _choices(table: State | Match, player: int) -> Iterator[_Choice]:
    deals = [(table, player)] if isinstance(table, State) else table._deals_of(player)
    before = 0
    for number, (deal, seat) in enumerate(deals, 1):
        history = deal.history
        state = deal.copy()
        for _ in range(len(history) + (state.ended_by is not None)):
            state.undo()
        for index, (mover, move) in enumerate(history, before):
            if mover == seat and len(state.legal_moves(seat)) > 1:
                yield _Choice(index, number, state.view(seat), move)
            state.play(move, mover)
        before += len(history)


def _judge(choice: _Choice) -> Mistake | None:
    view, played = choice.view, choice.played
    # Bridge and the patiences spend simulations in ways of their own, and need the usual number.
    is_usual = view.game.id == "bridge" or view.game.players == 1
    best = Expert(None if is_usual else 1000, seed=0).choose(view)
    if best == played:
        return None
    # Not the deals of the search, since those flatter the move that was picked in them.
    deals = max(round(_FIRST_SHARE * usual_deals(view)), _FEWEST_DEALS)
    comparison = Comparison(view, deals, seed=1).add([best, played])
    least = _LEAST_LOSS * comparison.scale
    for doublings in itertools.count():
        loss, error = comparison.gain(best, played)
        if loss >= max(least, _STANDARD_ERRORS * error):
            reason = comparison.reason(played, best)
            return Mistake(choice.number, played, best, loss, reason, choice.deal, view)
        is_small = loss + 2 * error < 2 * least
        if comparison.proofs or is_small or doublings == _MAX_DOUBLINGS:
            break
        comparison.double()
    return None
