"""The match of a patience."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from cardcore._core import Card, State
from cardcore._deck import Deck
from cardcore._matches.scorer import Scorer, Standing


class Alone(Scorer):
    """Scores add up. It pays the share of the deals that were won, and half of them win it."""

    columns = ("won", "score", "total")

    def draw_for_deal(self, key: bytes, deck: Deck) -> tuple[list[dict[int, Card]], int]:
        return [], 0

    def stakes(self, standing: Standing) -> dict[str, Any]:
        return {}

    def after(self, standing: Standing, deal: State) -> Standing:
        won = int(deal.payoffs[0])
        return replace(self.added(standing, deal.scores, won=[won]), wins=standing.wins + won)

    def winners(self, standing: Standing) -> list[int]:
        return [0] if 2 * standing.wins >= standing.deals else []
