"""Fofany: draw from your neighbour, and discard pairs."""

from cardcore._catalog import GameId, GameInfo, GameWords
from cardcore._catalog.options import deck_by_players, players
from cardcore._scoring.scorer import Losses

INFO = GameInfo(
    GameId("fofany"),
    "Fofany",
    _order=220,
    _mechanics="fofany",
    _options=(players(2, 15, default=4),),
    _settings=deck_by_players({32: 4, 36: 6}),
    _scorer=Losses,
    _words={"ru": GameWords("Фофаны")},
)
