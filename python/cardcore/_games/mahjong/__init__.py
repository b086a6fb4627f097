"""Mahjong patience. A place of a layout is [x, y, layer], in half card widths and heights."""

from typing import Any

from cardcore import _core
from cardcore._catalog import GameId, GameInfo, GameWords, checks, payoffs
from cardcore._catalog.options import Option, Resolved, choice, number, players, switch
from cardcore._errors import OptionError, nearest, shown
from cardcore._scoring.scorer import Patience


def _stacked(*layers: tuple[int, ...]) -> list[list[int]]:
    """Layers from the bottom up, each as the lengths of its rows, all about one centre."""
    width, height = max(map(max, layers)), max(map(len, layers))
    return [
        [width - length + 2 * place, height - len(rows) + 2 * row, layer]
        for layer, rows in enumerate(layers)
        for row, length in enumerate(rows)
        for place in range(length)
    ]


_LAYOUTS = {
    "turtle": _stacked((10, 12, 14, 12, 10), (8, 10, 8), (6, 6), (3, 3), (2,)),
    "fortress": _stacked((12, 12, 12, 12), (10, 10, 10), (8, 8), (6,), (4,)),
    "hourglass": _stacked((14, 10, 6, 10, 14), (10, 6, 4, 6, 10), (4, 4, 4), (2,)),
    "pyramid": _stacked((7, 7, 7, 7), (5, 5, 5), (4, 4), (1,)),
    "diamond": _stacked((4, 8, 10, 8, 4), (4, 6, 4), (2, 2)),
    "steps": _stacked((10, 10), (8, 8), (5, 5), (3, 3)),
}


def _read_layout(name: str, value: object) -> list[list[int]]:
    """A user's own layout."""
    if isinstance(value, str):
        raise OptionError(f"Unknown {name} {shown(value)}. {nearest(value, _LAYOUTS)}")
    places = [
        checks.listed(f"Each place of {name}", place, 3)
        for place in checks.listed(name, value, 104)
    ]
    if any(len(place) != 3 for place in places):
        raise OptionError(f"Each place of {name} needs three numbers: x, y and the layer.")
    return [[_core.whole_number(n, f"Each number of {name}", 0, 255) for n in p] for p in places]


def _settings(options: Resolved) -> dict[str, Any]:
    layout = options["layout"]
    return {"places": _LAYOUTS[layout] if isinstance(layout, str) else layout}


INFO = GameInfo(
    GameId("mahjong"),
    "Mahjong",
    _other_names=("маджонг",),
    _order=260,
    _mechanics="mahjong",
    _options=(
        players(1, 1, default=1),
        Option(
            "layout",
            "A layout's name, or a list of places as [x, y, layer].",
            "turtle",
            tuple(_LAYOUTS),
            _read=_read_layout,
        ),
        choice("match", "What the two cards of a pair share.", "rank", "rank_and_colour"),
        number("shuffles", "How often a stuck player may mix what is left.", 0, 0, 1_000_000),
        switch("open", "It changes nothing, as every card lies face up.", False),
    ),
    _settings=_settings,
    _payoff_bounds=payoffs.patience,
    _scorer=Patience,
    _words={
        "en": GameWords(
            moves={"shuffle": ("Shuffle", "{who} [shuffles|shuffle] the cards that are left.")},
            terms={"shuffles": "shuffles left"},
        ),
        "ru": GameWords(
            "Карточный маджонг",
            moves={"shuffle": ("Перетасовать", "{who} [тасует|тасуете] оставшиеся карты.")},
            typed={"shuffle": "перемешать"},
            terms={"shuffles": "осталось перетасовок"},
        ),
    },
)
