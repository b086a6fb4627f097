"""The matches of games that have a loser or a winner, and no points."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from cardcore._catalog.options import Resolved
from cardcore._core import State
from cardcore._matches.scorer import Scorer, Standing

# Places to the left of the fool.
_ATTACKER = {"teach": -1, "from_under": 1, "fool": 0}


class Losses(Scorer):
    """The loser deals, and the sheet counts losses."""

    columns = ("lost", "total")

    def __init__(self, options: Resolved) -> None:
        super().__init__(options)
        self.lowest_wins = True

    def stakes(self, standing: Standing) -> dict[str, Any]:
        # Not losing the deal is all that a player can do for the match.
        return {}

    def after(self, standing: Standing, deal: State) -> Standing:
        following = self.added(standing, deal.scores, lost=deal.scores)
        losers = [seat for seat in self.seats if deal.scores[seat]]
        if not losers:
            return following
        # Of a losing side, the fool is the next from the old dealer who was left with cards.
        fools = [seat for seat in losers if deal.hands[seat]] or losers
        fool = self.left_of(standing.dealer, [seat for seat in self.seats if seat not in fools])
        return replace(following, dealer=fool)


class Durak(Losses):
    """Where the fool sits also decides who attacks first."""

    def after(self, standing: Standing, deal: State) -> Standing:
        following = super().after(standing, deal)
        if following.dealer is None or not any(deal.scores):
            return following
        first = (following.dealer + _ATTACKER[self.options["next_lead"]]) % len(self.seats)
        return replace(following, first=first)


class Wins(Scorer):
    """The sheet counts wins, and the deal passes left."""

    columns = ("won", "total")

    def stakes(self, standing: Standing) -> dict[str, Any]:
        return {}

    def after(self, standing: Standing, deal: State) -> Standing:
        return self.added(standing, deal.scores, won=deal.scores)


class Giveaway(Wins):
    """The seats take turns to flip first."""

    def after(self, standing: Standing, deal: State) -> Standing:
        following = super().after(standing, deal)
        return replace(following, first=following.deals % len(self.seats))


def your_trumps(options: Resolved) -> Scorer:
    return Wins(options) if options["until"] == "first" else Losses(options)
