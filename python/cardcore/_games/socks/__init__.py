"""Socks: take seven tricks to leave the table."""

from dataclasses import dataclass, replace
from typing import Any

from cardcore._catalog import GameId, GameInfo, GameWords, checks
from cardcore._catalog.options import players, structured
from cardcore._core import State
from cardcore._games.trick_game import trick_bounds, trick_rules
from cardcore._scoring.scorer import Scorer, Standing

CARRIED = structured(
    "carried", "A list of each seat's tricks so far.", None, checks.whole_numbers(0, 100)
)


@dataclass(frozen=True)
class Departures:
    """The seats that have left the table, in the order in which they did."""

    left: tuple[int, ...] = ()


class Socks(Scorer):
    """Tricks add up from deal to deal, and the last player still at the table loses."""

    columns: tuple[str, ...] = ("tricks", "total")
    opening_state = Departures()

    def deal_options(self, standing: Standing) -> dict[str, Any]:
        return {"carried": standing.totals}

    def stakes(self, standing: Standing) -> dict[str, Any]:
        return {}

    def after(self, standing: Standing, deal: State) -> Standing:
        gone = (e.seat for e in deal.events(None) if e.kind == "out" and e.seat is not None)
        left = (*standing.state.left, *gone)
        if deal.ended_by is not None:
            # He is left at the table, and the others leave it by their tricks.
            by_tricks = sorted(self.seats, key=lambda it: -standing.totals[it] - deal.scores[it])
            left = tuple(it for it in dict.fromkeys((*left, *by_tricks)) if it != deal.ended_by)
        return replace(
            self.added(standing, deal.scores, tricks=deal.scores),
            dealer=self.left_of(standing.dealer, skipping=left),
            state=replace(standing.state, left=left),
            decided=len(left) == len(self.seats) - 1,
        )

    def winners(self, standing: Standing) -> list[int]:
        return sorted(standing.state.left) or super().winners(standing)


INFO = GameInfo(
    GameId("socks"),
    "Socks",
    _order=80,
    _mechanics="tricks",
    _options=(players(2, 5, default=4), CARRIED),
    _settings=lambda _: (
        trick_rules(deck=36, hand=7, trumps="turned", follow="overtake") | {"goals": [7] * 4}
    ),
    _set_by_match=("carried",),
    _payoff_bounds=trick_bounds,
    _match_options=(),
    _scorer=Socks,
    _words={"ru": GameWords("Носки")},
)
