"""Goat: a trick game for card points, with the jacks as top trumps."""

from dataclasses import replace
from typing import Any

from cardcore._catalog import GameId, GameInfo, GameWords
from cardcore._catalog.options import players, switch
from cardcore._core import State
from cardcore._games.trick_game import trick_bounds, trick_rules
from cardcore._scoring.scorer import Scorer, Standing


class Goat(Scorer):
    """Whoever takes most of the card points is paid match points, until a payer has none left."""

    columns = ("points", "score", "total")
    opening_total = 12
    _MAJORITY = 61

    def stakes(self, standing: Standing) -> dict[str, Any]:
        return {"aim": self._MAJORITY}

    def after(self, standing: Standing, deal: State) -> Standing:
        gains = [0 for _ in self.seats]
        goat: list[int] = []
        for taker, payer in self._debts(deal):
            paid = min(1 if payer == standing.dealer else 2, standing.totals[payer] + gains[payer])
            gains[payer] -= paid
            gains[taker] += paid
            if standing.totals[payer] + gains[payer] == 0:
                goat = goat or next(side for side in deal.game.sides if taker in side)
        following = self.added(standing, gains, points=deal.scores, goat=goat)
        return replace(following, decided=bool(goat))

    def _debts(self, deal: State) -> list[tuple[int, int]]:
        """Each taker with a seat that pays him. One who concedes alone pays each of the others."""
        count = len(self.seats)
        takers = [seat for seat in self.seats if deal.scores[seat] >= self._MAJORITY]
        if (loser := deal.ended_by) is not None:
            takers = [(loser + step) % count for step in range(1, count)]
            if not self.options["teams"]:
                return [(taker, loser) for taker in takers]
            takers = takers[::2]
        if self.options["teams"]:
            return [(taker, (taker + 1) % count) for taker in takers]
        return [(taker, payer) for taker in takers for payer in self.seats if payer != taker]

    def winners(self, standing: Standing) -> list[int]:
        if standing.decided:
            return list(standing.row["goat"])
        totals = standing.totals
        if self.options["teams"]:
            totals = [sum(totals[seat % 2 :: 2]) for seat in self.seats]
        return super().winners(replace(standing, totals=totals))


INFO = GameInfo(
    GameId("goat"),
    "Goat",
    _order=60,
    _mechanics="tricks",
    _weights=lambda _: "goat",
    _options=(
        players(4, 4, default=4),
        switch("teams", "Partners sit opposite and pool their points.", False),
        switch("halves_apart", "Each half is counted by itself, and the better one scores.", False),
    ),
    _settings=lambda _: trick_rules(
        deck=32,
        hand=4,
        parts=2,
        trumps="dealer",
        order="ATKQJ987",
        top_trumps="JC JS JH JD",
        points={"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2},
    ),
    _payoff_bounds=trick_bounds,
    _match_options=(),
    _scorer=Goat,
    _words={"ru": GameWords("Козёл", terms={"points": "очки в картах"})},
)
