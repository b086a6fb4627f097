"""The layouts of Mahjong. A place is [x, y, layer], in half card widths and heights."""

from __future__ import annotations

from cardcore import _core
from cardcore._catalog.shapes import listed
from cardcore._errors import OptionError, nearest, shown


def _stacked(*layers: tuple[int, ...]) -> list[list[int]]:
    """Layers from the bottom up, each as the lengths of its rows, all about one centre."""
    width, height = max(map(max, layers)), max(map(len, layers))
    return [
        [width - length + 2 * place, height - len(rows) + 2 * row, layer]
        for layer, rows in enumerate(layers)
        for row, length in enumerate(rows)
        for place in range(length)
    ]


LAYOUTS = {
    "turtle": _stacked((10, 12, 14, 12, 10), (8, 10, 8), (6, 6), (3, 3), (2,)),
    "fortress": _stacked((12, 12, 12, 12), (10, 10, 10), (8, 8), (6,), (4,)),
    "hourglass": _stacked((14, 10, 6, 10, 14), (10, 6, 4, 6, 10), (4, 4, 4), (2,)),
    "pyramid": _stacked((7, 7, 7, 7), (5, 5, 5), (4, 4), (1,)),
    "diamond": _stacked((4, 8, 10, 8, 4), (4, 6, 4), (2, 2)),
    "steps": _stacked((10, 10), (8, 8), (5, 5), (3, 3)),
}


def read(name: str, value: object) -> list[list[int]]:
    """A user's own layout."""
    if isinstance(value, str):
        raise OptionError(f"Unknown {name} {shown(value)}. {nearest(value, LAYOUTS)}")
    places = [listed(f"Each place of {name}", place, 3) for place in listed(name, value, 104)]
    if any(len(place) != 3 for place in places):
        raise OptionError(f"Each place of {name} needs three numbers: x, y and the layer.")
    return [[_core.whole_number(n, f"Each number of {name}", 0, 255) for n in p] for p in places]
