"""An evening of Durak."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from cardcore._catalog.options import Resolved
from cardcore._core import State
from cardcore._matches.scorer import Scorer, Standing

# Places to the left of the fool.
_ATTACKER = {"teach": -1, "from_under": 1, "fool": 0}


class Durak(Scorer):
    """The fool deals, and the sheet counts losses."""

    columns = ("fool", "total")

    def __init__(self, options: Resolved) -> None:
        super().__init__(options)
        self.lowest_wins = True

    def stakes(self, standing: Standing) -> dict[str, Any]:
        # Not losing the deal is all that a player can do for the match.
        return {}

    def after(self, standing: Standing, deal: State) -> Standing:
        following = self.added(standing, deal.scores, fool=deal.scores)
        losers = [seat for seat in self.seats if deal.scores[seat]]
        if not losers:
            return following
        # Of a losing side, the fool is the next from the old dealer who was left with cards.
        fools = [seat for seat in losers if deal.hands[seat]] or losers
        fool = self.left_of(standing.dealer, [seat for seat in self.seats if seat not in fools])
        assert fool is not None
        first = (fool + _ATTACKER[self.options["next_lead"]]) % len(self.seats)
        return replace(following, dealer=fool, first=first)
