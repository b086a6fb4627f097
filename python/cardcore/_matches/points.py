"""The matches of games that are played for points or chips."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from cardcore._catalog.options import Resolved
from cardcore._catalog.tricks import PASSES
from cardcore._core import State
from cardcore._matches.scorer import Scorer, Standing


class Hearts(Scorer):
    """It ends when someone reaches the target, and the lowest total wins."""

    headings = ("pass",)

    def __init__(self, options: Resolved) -> None:
        super().__init__(options)
        self.lowest_wins = True

    def deal_options(self, standing: Standing) -> dict[str, Any]:
        chosen = self.options["passing"]
        return {"passing": PASSES[standing.deals % len(PASSES)] if chosen == "rotate" else chosen}

    def stakes(self, standing: Standing) -> dict[str, Any]:
        return super().stakes(standing) | {"target": self.options["target"]}

    def after(self, standing: Standing, deal: State) -> Standing:
        following = self.added(standing, deal.scores, **{"pass": deal.game.options["passing"]})
        return replace(following, decided=max(following.totals) >= self.options["target"])


class Goat(Scorer):
    """Most of a deal's card points take match points from the others, until someone has none."""

    columns = ("points", "score", "total")
    _MAJORITY = 61

    def opening_total(self) -> int:
        return 12

    def stakes(self, standing: Standing) -> dict[str, Any]:
        return {"aim": self._MAJORITY}

    def after(self, standing: Standing, deal: State) -> Standing:
        gains, goat = [0 for _ in self.seats], []
        for taker in (seat for seat in self.seats if deal.scores[seat] >= self._MAJORITY):
            others = [seat for seat in self.seats if seat != taker]
            for payer in [(taker + 1) % len(self.seats)] if self.options["teams"] else others:
                paid = min(1 if payer == standing.dealer else 2, standing.totals[payer])
                gains[payer] -= paid
                gains[taker] += paid
                if paid == standing.totals[payer]:
                    goat = next(side for side in deal.game.sides if taker in side)
        following = self.added(standing, gains, points=deal.scores, goat=goat)
        return replace(following, decided=bool(goat))

    def winners(self, standing: Standing) -> list[int]:
        if standing.decided:
            return list(standing.row["goat"])
        totals = standing.totals
        if self.options["teams"]:
            totals = [sum(totals[seat % 2 :: 2]) for seat in self.seats]
        return super().winners(replace(standing, totals=totals))


class ThreeLeaves(Scorer):
    """Each stakes a chip on every deal."""

    columns = ("chips", "total")

    def stakes(self, standing: Standing) -> dict[str, Any]:
        return {}

    def after(self, standing: Standing, deal: State) -> Standing:
        chips = [round(payoff) for payoff in deal.payoffs]
        return self.added(standing, chips, chips=chips)


class Butterfly(Scorer):
    """A box that no one takes is carried on, and given back after the last deal."""

    headings = ("box",)
    columns = ("chips", "total")

    def deal_options(self, standing: Standing) -> dict[str, Any]:
        return {"carried": standing.row.get("carried"), "carry": standing.deals + 1 < self.length}

    def after(self, standing: Standing, deal: State) -> Standing:
        before = standing.row.get("carried") or [0 for _ in self.seats]
        box = deal.view(None).to_dict()["box"]
        carried = [old - chips for old, chips in zip(before, deal.scores, strict=True)]
        return self.added(
            standing, deal.scores, chips=deal.scores, box=box, carried=carried if box else None
        )
