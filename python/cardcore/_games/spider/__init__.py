"""Spider patience."""

from cardcore._catalog import GameId, GameInfo, GameWords, payoffs
from cardcore._catalog.options import SHOW_FACE_DOWN, choice, players, switch
from cardcore._scoring.scorer import Patience

INFO = GameInfo(
    GameId("spider"),
    "Spider",
    _order=240,
    _mechanics="spider",
    _options=(
        players(1, 1, default=1),
        choice("suits", "How many suits the 104 cards have.", 1, 2, 4),
        switch("relaxed", "A row may be dealt while a column is empty.", False),
        SHOW_FACE_DOWN,
    ),
    _payoff_bounds=payoffs.patience,
    _scorer=Patience,
    _words={
        "en": GameWords(
            moves={"deal": ("Deal a row", "{who} [deals|deal] a row.")},
            events={"move deal": "{who} [deals|deal] a row: {subject}."},
        ),
        "ru": GameWords(
            "Паук",
            moves={"deal": ("Сдать ряд", "{who} [сдаёт|сдаёте] новый ряд.")},
            events={"move deal": "{who} [сдаёт|сдаёте] новый ряд: {subject}."},
            typed={"deal": "сдать"},
            terms={"runs": "собрано мастей"},
        ),
    },
)
