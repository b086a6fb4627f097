"""Chukhny: lay the next rank, or draw until you can."""

from cardcore._catalog import GameId, GameInfo, GameWords
from cardcore._catalog.options import deck_by_players, players, switch
from cardcore._scoring.scorer import Losses

INFO = GameInfo(
    GameId("chukhny"),
    "Chukhny",
    _order=140,
    _mechanics="chukhny",
    _options=(
        players(2, 15, default=4),
        switch("lone_discard", "A heap of one card is discarded instead of taken.", True),
    ),
    _settings=deck_by_players({36: 6}),
    _scorer=Losses,
    _words={
        "en": GameWords(phases={"climb": "climbing"}),
        "ru": GameWords("Чухны", phases={"climb": "ход по старшинству"}),
    },
)
