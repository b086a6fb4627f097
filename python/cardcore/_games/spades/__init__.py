"""Spades: partners bid for tricks, with spades as trumps."""

from cardcore._catalog import GameId, GameInfo, GameWords
from cardcore._catalog.options import choice, players, switch
from cardcore._games.trick_game import bids, scorer, trick_bounds, trick_rules

_POINTS = {
    "made": 10,
    "over": 1,
    "set": -10,
    "nil": 100,
    "failed_nil": -100,
    "bag_limit": 10,
    "bag_penalty": -100,
}

INFO = GameInfo(
    GameId("spades"),
    "Spades",
    _order=42,
    _mechanics="tricks",
    _weights=lambda options: "spades" if options["bid_points"] == _POINTS else None,
    _options=(
        players(4, 4, default=4),
        switch("teams", "Partners sit opposite, and pool their bids and tricks.", True),
        choice("lead_spades", "When a spade may be led.", "broken", "any", "last"),
        bids.bid_points(_POINTS),
        bids.BAGS,
    ),
    _settings=lambda options: trick_rules(
        trumps="S",
        trick_points=0,
        bids="free",
        must_break="none" if options["lead_spades"] == "any" else "trumps",
        breakable=options["lead_spades"] != "last",
    ),
    _match_options=(scorer.target(500), scorer.floor(-200)),
    _set_by_match=("carried",),
    _payoff_bounds=trick_bounds,
    _scorer=scorer.Tricks,
    _words={"ru": GameWords("Пики")},
)
