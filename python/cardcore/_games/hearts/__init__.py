"""Hearts: a trick game in which points are bad."""

from typing import Any

from cardcore._catalog import GameId, GameInfo, GameWords, payoffs
from cardcore._catalog.options import Resolved, choice, number, players, switch
from cardcore._core import State
from cardcore._scoring.scorer import Scorer, Standing

_PASSES = ("left", "right", "across", "none")


def _payoff_bounds(rules: Resolved) -> payoffs.Bounds:
    least, most = (-19.5, 6.5) if rules["moon"] == "off" else (-18.5, 19.5)
    return (least - 2.5, most + 7.5) if rules["jack_of_diamonds"] else (least, most)


class Hearts(Scorer):
    """It ends when someone reaches the target, and the lowest total wins."""

    headings = ("pass",)

    def deal_options(self, standing: Standing) -> dict[str, Any]:
        chosen = self.options["passing"]
        return {"passing": _PASSES[standing.deals % len(_PASSES)] if chosen == "rotate" else chosen}

    def after(self, standing: Standing, deal: State) -> Standing:
        return self.added(standing, deal.scores, **{"pass": deal.game.options["passing"]})


INFO = GameInfo(
    GameId("hearts"),
    "Hearts",
    _order=40,
    _mechanics="hearts",
    _weights=lambda _: "hearts",
    _options=(
        players(4, 4, default=4),
        choice("passing", "Where three cards are passed.", *_PASSES),
        choice("moon", "What taking all 26 points does.", "add", "subtract", "off"),
        switch("queen_breaks_hearts", "The queen of spades breaks hearts.", True),
        switch("must_break_hearts", "Hearts may not be led until they are broken.", True),
        switch("clean_first_trick", "No points may be played to the first trick.", True),
        switch("jack_of_diamonds", "The jack of diamonds counts -10.", False),
    ),
    _match_options=(
        choice(
            "passing", "Where cards are passed; by default, each way in turn.", "rotate", *_PASSES
        ),
        number("target", "The match ends when someone has so many points.", 100, 1, 100_000),
    ),
    _set_by_match=("passing",),
    _payoff_bounds=_payoff_bounds,
    _scorer=Hearts,
    _words={
        "en": GameWords(
            conditions={
                "passing left": "pass to the left",
                "passing right": "pass to the right",
                "passing across": "pass across",
                "passing none": "no pass",
            },
            phases={"pass": "passing cards"},
        ),
        "ru": GameWords(
            "Червы",
            conditions={
                "passing left": "передача налево",
                "passing right": "передача направо",
                "passing across": "передача напротив",
                "passing none": "без передачи",
            },
            phases={"pass": "передача карт"},
            terms={
                "hearts_broken": "червы вскрыты",
                "pass": "передача",
                "left": "налево",
                "right": "направо",
                "across": "напротив",
                "none": "нет",
            },
        ),
    },
)
