"""Onlookers: a game of shops, in which a missed play is punished."""

from cardcore._catalog import GameId, GameInfo, GameWords
from cardcore._catalog.options import Resolved, players, switch
from cardcore._scoring.scorer import Losses


def _punishment(options: Resolved) -> str:
    if not options["penalty"]:
        return "none"
    return "shop" if options["whole_shop"] else "cards"


INFO = GameInfo(
    GameId("onlookers"),
    "Onlookers",
    _order=190,
    _mechanics="shops",
    _options=(
        players(2, 8, default=4),
        switch("penalty", "A missed play is punished.", True),
        switch("whole_shop", "The penalty is the next player's whole shop.", False),
    ),
    _settings=lambda options: {
        "deck": 52,
        "form": "onlookers",
        "punishment": _punishment(options),
    },
    _scorer=Losses,
    _words={
        "en": GameWords(
            moves={"centre": ("Play to the centre", "{who} [plays|play] to the centre.")},
            events={"move centre": "{who} [plays|play] {cards} to the centre."},
        ),
        "ru": GameWords(
            "Зеваки",
            moves={"centre": ("Положить в центр", "{who} [кладёт|кладёте] карту в центр.")},
            events={"move centre": "{who} [кладёт|кладёте] {cards} в центр."},
            typed={"centre": "центр"},
        ),
    },
)
