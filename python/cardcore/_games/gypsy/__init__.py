"""Gypsy: the queen of spades neither covers nor is covered."""

from cardcore._catalog import GameId, GameInfo, GameWords
from cardcore._catalog.options import deck_by_players, players
from cardcore._scoring.scorer import Losses

INFO = GameInfo(
    GameId("gypsy"),
    "Gypsy",
    _order=150,
    _mechanics="gypsy",
    _options=(players(2, 10, default=4),),
    _settings=deck_by_players({36: 4}),
    _scorer=Losses,
    _words={
        "en": GameWords(phases={"ring": "drawing from the ring"}),
        "ru": GameWords("Цыганка", phases={"ring": "выбор из круга"}),
    },
)
