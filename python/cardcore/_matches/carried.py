"""The matches in which tricks add up from deal to deal, and players leave the table."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from cardcore._catalog.tricks import TITLES
from cardcore._core import State
from cardcore._matches.scorer import Scorer, Standing


class Socks(Scorer):
    """The last one left at the table loses."""

    columns: tuple[str, ...] = ("tricks", "total")

    def deal_options(self, standing: Standing) -> dict[str, Any]:
        return {"carried": standing.totals}

    def stakes(self, standing: Standing) -> dict[str, Any]:
        return {}

    def after(self, standing: Standing, deal: State) -> Standing:
        events = deal.view(None).events()
        left = (*standing.left, *(e.seat for e in events if e.kind == "out" and e.seat is not None))
        return replace(
            self.added(standing, deal.scores, tricks=deal.scores),
            dealer=self.left_of(standing.dealer, skipping=left),
            left=left,
            decided=len(left) == len(self.seats) - 1,
        )

    def winners(self, standing: Standing) -> list[int]:
        return sorted(standing.left) or super().winners(standing)


class Kings(Socks):
    """Each round is a race for titles, in the order of leaving. The last king wins."""

    headings = ("round",)
    columns = ("tricks", "total", "title")

    def deal_options(self, standing: Standing) -> dict[str, Any]:
        titles = standing.titles[-1] if standing.titles else None
        return super().deal_options(standing) | {"titles": titles}

    def after(self, standing: Standing, deal: State) -> Standing:
        following = super().after(standing, deal)
        order = list(following.left)
        if following.decided:
            order += [seat for seat in self.seats if seat not in order]
        titles = dict(zip(order, TITLES, strict=False))
        number = len(standing.titles) + 1
        entries = {"round": number, "title": [titles.get(seat) for seat in self.seats]}
        following = replace(following, row=following.row | entries)
        if not following.decided:
            return following
        following = replace(following, titles=(*standing.titles, [titles[s] for s in self.seats]))
        if number == self.options["rounds"]:
            return following
        return replace(
            following, totals=[0 for _ in self.seats], dealer=None, left=(), decided=False
        )

    def winners(self, standing: Standing) -> list[int]:
        if standing.titles and not standing.left:
            return [standing.titles[-1].index("king")]
        return list(standing.left[:1]) or super().winners(standing)
