"""King: bouts in which the queen of spades cannot be covered."""

from cardcore._catalog import GameId, GameInfo, GameWords
from cardcore._catalog.options import players
from cardcore._scoring.scorer import Losses

INFO = GameInfo(
    GameId("king"),
    "King",
    _order=30,
    _mechanics="volley",
    _options=(players(2, 6, default=4),),
    _settings=lambda _: {"deck": 36, "hand": 6, "draws": True, "uncoverable": "QS"},
    _scorer=Losses,
    _words={"ru": GameWords("Король")},
)
