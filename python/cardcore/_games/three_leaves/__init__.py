"""Three Leaves: three tricks, for two players."""

from typing import Any

from cardcore._catalog import GameId, GameInfo, GameWords
from cardcore._catalog.options import players
from cardcore._core import State
from cardcore._games.trick_game import trick_bounds, trick_rules
from cardcore._scoring.scorer import Scorer, Standing


class ThreeLeaves(Scorer):
    """Each stakes a chip on every deal."""

    columns = ("chips", "total")

    def stakes(self, standing: Standing) -> dict[str, Any]:
        return {}

    def after(self, standing: Standing, deal: State) -> Standing:
        chips = [round(payoff) for payoff in deal.payoffs]
        return self.added(standing, chips, chips=chips)


INFO = GameInfo(
    GameId("three_leaves"),
    "Three Leaves",
    _order=90,
    _mechanics="tricks",
    _options=(players(2, 2, default=2),),
    _settings=lambda _: trick_rules(
        deck=36, hand=3, trumps="exchange", follow="suit_then_trump", scoring="winner"
    ),
    _payoff_bounds=trick_bounds,
    _scorer=ThreeLeaves,
    _words={"ru": GameWords("Три листика")},
)
