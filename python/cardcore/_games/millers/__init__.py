"""Millers: gather cards, and then cover or take the heap."""

from cardcore._catalog import GameId, GameInfo, GameWords
from cardcore._catalog.options import deck_by_players, players, switch
from cardcore._scoring.scorer import Losses

INFO = GameInfo(
    GameId("millers"),
    "Millers",
    _order=110,
    _mechanics="millers",
    _options=(
        players(2, 10, default=4),
        switch("take_clears", "Every take discards the rest of the heap.", False),
        switch("stall_clears", "So do takes once the shedding has stalled.", True),
    ),
    _settings=deck_by_players({36: 6}),
    _scorer=Losses,
    _words={
        "en": GameWords(phases={"gather": "gathering"}),
        "ru": GameWords("Мельники", phases={"gather": "набор карт"}),
    },
)
