"""Joker's schedule, sheet and pot."""

from __future__ import annotations

from typing import Any, NamedTuple

from cardcore._catalog.options import Resolved
from cardcore._core import State
from cardcore._game import game
from cardcore._matches.scorer import Scorer, Standing


class Entry(NamedTuple):
    round: int
    cards: int
    kind: str


def usual_schedule(players: int) -> list[Entry]:
    return [
        *(Entry(cards, cards, "plain") for cards in range(1, 9)),
        *[Entry(9, 9, "plain")] * players,
        *(Entry(10, cards, "plain") for cards in range(8, 0, -1)),
        Entry(11, 9, "dark"),
        Entry(12, 9, "no_trump"),
        Entry(13, 9, "misere"),
        Entry(14, 9, "gold"),
    ]


class Joker(Scorer):
    """The highest total takes the pot."""

    headings = ("round", "cards", "kind")
    columns = ("bid", "taken", "score")

    def __init__(self, options: Resolved) -> None:
        super().__init__(options)
        own = [Entry(number, *deal) for number, deal in enumerate(options["schedule"] or [], 1)]
        self._schedule = own or usual_schedule(len(self.seats))
        self.length = min(self.length, len(self._schedule))
        # A hand too large for the table is refused now, and not in the middle of the evening.
        game("joker", players=len(self.seats), cards=max(entry.cards for entry in self._schedule))

    def deal_options(self, standing: Standing) -> dict[str, Any]:
        entry = self._schedule[standing.deals]
        return {"cards": entry.cards, "round": entry.kind}

    def after(self, standing: Standing, deal: State) -> Standing:
        seen, entry = deal.view(None).to_dict(), self._schedule[standing.deals]
        return self.added(
            standing, deal.scores, **entry._asdict(), bid=seen["bids"], taken=seen["tricks_taken"]
        )

    def settlement(self, standing: Standing) -> dict[str, list[Any]]:
        ante, winners = self.options["ante"], self.winners(standing)
        pot = ante * len(self.seats)
        share = pot / len(winners) if pot % len(winners) else pot // len(winners)
        return {"chips": [(share if seat in winners else 0) - ante for seat in self.seats]}
