"""Eroshki: exchange cards until your three are of one suit."""

from cardcore._catalog import GameId, GameInfo, GameWords
from cardcore._catalog.options import players, switch
from cardcore._scoring.scorer import Losses

INFO = GameInfo(
    GameId("eroshki"),
    "Eroshki",
    _order=210,
    _mechanics="eroshki",
    _options=(
        players(2, 10, default=4),
        switch("new_hands", "Three rounds in which nobody goes out bring new hands.", True),
    ),
    _scorer=Losses,
    _words={
        "en": GameWords(
            moves={"with": ("Exchange with {seat}", "{who} [exchanges|exchange] with {seat}.")},
            phases={"choose": "choosing a partner", "give": "giving a card"},
            terms={"pair": "exchanging"},
        ),
        "ru": GameWords(
            "Ерошки",
            moves={
                "with": ("Меняться ({seat})", "{who} [выбирает|выбираете], с кем меняться: {seat}.")
            },
            typed={"with": "меняюсь"},
            phases={"choose": "выбор партнёра", "give": "обмен картами"},
            terms={"pair": "меняется", "exchanges_left": "осталось обменов"},
        ),
    },
)
