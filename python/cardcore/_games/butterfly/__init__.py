"""Butterfly: capture cards that add up to your own, for chips."""

from typing import Any

from cardcore._catalog import GameId, GameInfo, GameWords, checks, payoffs
from cardcore._catalog.options import Resolved, players, structured, switch
from cardcore._core import State
from cardcore._scoring.scorer import Scorer, Standing


def _payoff_bounds(rules: Resolved) -> payoffs.Bounds:
    players = rules["players"]
    carried = sum(rules["carried"] or ())
    # The ante, and a chip for every card that the seat is dealt.
    paid = {3: 16, 4: 13}[players]
    return -paid - carried / players, (players - 1) * (paid + carried / players)


class Butterfly(Scorer):
    """A box that no one takes is carried on, and given back after the last deal."""

    headings = ("box",)
    columns = ("chips", "total")

    def deal_options(self, standing: Standing) -> dict[str, Any]:
        return {"carried": standing.row.get("carried"), "carry": standing.deals + 1 < self.length}

    def after(self, standing: Standing, deal: State) -> Standing:
        before = standing.row.get("carried") or [0 for _ in self.seats]
        # A concession shares the box out.
        box = deal.view(None).to_dict()["box"] if deal.ended_by is None else 0
        carried = [old - chips for old, chips in zip(before, deal.scores, strict=True)]
        return self.added(
            standing, deal.scores, chips=deal.scores, box=box, carried=carried if box else None
        )


INFO = GameInfo(
    GameId("butterfly"),
    "Butterfly",
    _order=200,
    _mechanics="butterfly",
    _options=(
        players(3, 4, default=4),
        structured(
            "carried",
            "A list of the chips that each seat left in the box.",
            None,
            checks.whole_numbers(0, 60_000),
        ),
        switch("carry", "A box that no one takes goes on to another deal.", False),
    ),
    _set_by_match=("carried", "carry"),
    _payoff_bounds=_payoff_bounds,
    _scorer=Butterfly,
    _words={
        "en": GameWords(
            moves={"pay": ("Lay down and pay", "{who} [lays|lay] the hand down and [pays|pay].")},
            events={"move pay": "{who} [lays|lay] down {cards} and [pays|pay]."},
            terms={"box": "in the box"},
        ),
        "ru": GameWords(
            "Бабочка",
            moves={
                "pay": (
                    "Выложить карты и заплатить",
                    "{who} [выкладывает|выкладываете] карты и [платит|платите].",
                )
            },
            events={"move pay": "{who} [выкладывает|выкладываете] {cards} и [платит|платите]."},
            typed={"pay": "плачу"},
            terms={"box": "в банке", "paid": "уплачено", "capture": "взятие"},
        ),
    },
)
