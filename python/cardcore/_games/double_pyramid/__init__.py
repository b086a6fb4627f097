"""Double Pyramid patience."""

from cardcore._catalog import GameId, GameInfo, GameWords, payoffs
from cardcore._catalog.options import SHOW_FACE_DOWN, Option, choice, number, players
from cardcore._scoring.scorer import Patience

INFO = GameInfo(
    GameId("double_pyramid"),
    "Double Pyramid",
    _order=250,
    _mechanics="pyramid",
    _options=(
        players(1, 1, default=1),
        choice("decks", "The number of decks.", 2, 1),
        Option(
            "rows",
            "The rows of the pyramid.",
            9,
            numbers=range(3, 11),
            _default_given=lambda options: 9 if options["decks"] == 2 else 7,
        ),
        number("passes", "Times through the stock.", 3, 1, 10),
        choice("goal", "What must be cleared: the pyramid, or every card.", "pyramid", "all"),
        SHOW_FACE_DOWN,
    ),
    _payoff_bounds=payoffs.patience,
    _scorer=Patience,
    _words={
        "en": GameWords(moves={"king": ("Remove {card}", "{who} [removes|remove] {card}.")}),
        "ru": GameWords(
            "Двойная пирамида",
            moves={"king": ("Убрать {card}", "{who} [убирает|убираете] {card}.")},
        ),
    },
)
