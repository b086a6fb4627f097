"""Bulk: cover the top of the heap, and pile another card on it."""

from cardcore._catalog import GameId, GameInfo, GameWords
from cardcore._catalog.options import choice, players
from cardcore._scoring.scorer import Losses

INFO = GameInfo(
    GameId("bulk"),
    "Bulk",
    _order=120,
    _mechanics="heap",
    _options=(
        players(2, 6, default=4),
        choice("form", "Five cards and a stock, or all dealt.", "closed", "open"),
    ),
    _settings=lambda options: {
        "hand": 5 if options["form"] == "closed" else None,
        "takes_top_only": options["form"] == "open",
        "first_out_wins": False,
    },
    _scorer=Losses,
    _words={"ru": GameWords("Навалка")},
)
