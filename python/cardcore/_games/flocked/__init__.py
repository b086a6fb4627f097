"""Flocked: an attack is joined by the cards of its rank."""

from cardcore._catalog import GameId, GameInfo, GameWords
from cardcore._catalog.options import choice, players
from cardcore._scoring.scorer import Losses

INFO = GameInfo(
    GameId("flocked"),
    "Flocked",
    _order=20,
    _mechanics="volley",
    _options=(
        players(2, 4, default=4),
        choice("flock", "Whether cards of the led rank must be added.", "must", "may"),
    ),
    _settings=lambda options: {
        "deck": 36 if options["players"] == 4 else 32,
        "hand": 9,
        "draws": False,
        "uncoverable": "",
    },
    _scorer=Losses,
    _words={"ru": GameWords("Слетелись")},
)
