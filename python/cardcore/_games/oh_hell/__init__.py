"""Oh Hell: take just the tricks that you bid, as the hands shrink and grow again."""

from cardcore._catalog import GameId, GameInfo, GameWords
from cardcore._catalog.options import Option, Resolved, choice, number, players
from cardcore._core import Engine
from cardcore._games.trick_game import bids, scorer, trick_bounds, trick_rules


def _usual_hand(options: Resolved) -> int:
    return min(10, 51 // int(options["players"]))


def _down_and_up(options: Resolved, engine: Engine) -> scorer.Tricks:
    down = range(options["hand"], 0, -1)
    schedule = options["schedule"] or [*down, *down[-2::-1]]
    return scorer.Tricks({**options, "schedule": schedule}, engine)


INFO = GameInfo(
    GameId("oh_hell"),
    "Oh Hell",
    _order=44,
    _mechanics="tricks",
    _options=(
        players(3, 7, default=4),
        Option("hand", "Cards each; in a match, at the start.", 10, (), range(1, 18), _usual_hand),
        choice("bids", "Whether the dealer's bid is restricted.", "hook", "free"),
        number("trick_points", "Points for each trick.", 1, -1000, 1000),
        bids.bid_points({"bonus": 10}),
        bids.BAGS,
    ),
    _settings=lambda _: trick_rules(trumps="turned"),
    _match_options=(scorer.SCHEDULE,),
    _set_by_match=("carried",),
    _payoff_bounds=trick_bounds,
    _scorer=_down_and_up,
    _words={"ru": GameWords("О чёрт")},
)
