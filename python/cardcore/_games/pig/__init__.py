"""Pig: place each card that you draw on a shop, or on the pig."""

from cardcore._catalog import GameId, GameInfo, GameWords, payoffs
from cardcore._catalog.options import deck_by_players, players, switch
from cardcore._scoring.scorer import Wins

INFO = GameInfo(
    GameId("pig"),
    "Pig",
    _order=180,
    _mechanics="shops",
    _options=(players(2, 15, default=4), switch("pig_suit", "A pig is built in one suit.", False)),
    _settings=lambda options: deck_by_players({36: 4})(options) | {"form": "pig"},
    _payoff_bounds=payoffs.shared_win,
    _scorer=Wins,
    _words={
        "en": GameWords(
            moves={"pig": ("Feed the pig", "{who} [feeds|feed] the pig.")},
            events={"move pig": "{who} [feeds|feed] {cards} to the pig."},
        ),
        "ru": GameWords(
            "Свинка",
            moves={"pig": ("Положить на свинку", "{who} [кладёт|кладёте] карту на свинку.")},
            events={"move pig": "{who} [кладёт|кладёте] {cards} на свинку."},
            typed={"pig": "свинка"},
        ),
    },
)
