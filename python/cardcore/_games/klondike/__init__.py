"""Klondike patience."""

from cardcore._catalog import GameId, GameInfo, GameWords, payoffs
from cardcore._catalog.options import SHOW_FACE_DOWN, choice, players
from cardcore._scoring.scorer import Patience

INFO = GameInfo(
    GameId("klondike"),
    "Klondike",
    _other_names=("solitaire",),
    _order=230,
    _mechanics="klondike",
    _options=(
        players(1, 1, default=1),
        choice("draw", "How many cards are drawn at a time.", 3, 1),
        choice("passes", "Times through the stock; None is no limit.", None, 1, 3),
        choice("scoring", "What the score counts.", "cards", "standard", "vegas"),
        SHOW_FACE_DOWN,
    ),
    _payoff_bounds=payoffs.patience,
    _scorer=Patience,
    _words={
        "en": GameWords(
            moves={
                "foundation": (
                    "Play {card} to the foundation",
                    "{who} [plays|play] {card} to the foundation.",
                )
            }
        ),
        "ru": GameWords(
            "Косынка",
            moves={"foundation": ("Положить {card} в дом", "{who} [кладёт|кладёте] {card} в дом.")},
            typed={">F": ">дом"},
        ),
    },
)
