"""Drunkard: all flip a card, and the highest takes them."""

from cardcore._catalog import GameId, GameInfo, GameWords, payoffs
from cardcore._catalog.options import choice, deck_by_players, players, switch
from cardcore._games.giveaway import GOAL, MORE_MOVES
from cardcore._scoring.scorer import Wins

INFO = GameInfo(
    GameId("drunkard"),
    "Drunkard",
    _order=170,
    _mechanics="drunkard",
    _options=(
        players(2, 8, default=4),
        GOAL,
        choice(
            "ties",
            "Whether all who tie flip again, or the earliest card stands.",
            "again",
            "standing",
        ),
        switch("low_beats_ace", "The lowest rank wins if it meets an ace.", False),
        MORE_MOVES,
    ),
    _settings=deck_by_players({32: 2, 36: 3}),
    _payoff_bounds=payoffs.shared_win,
    _scorer=Wins,
    _words={
        "en": GameWords(phases={"tie": "breaking a tie"}),
        "ru": GameWords("Пьяница", phases={"tie": "спор"}, terms={"contest": "спор"}),
    },
)
