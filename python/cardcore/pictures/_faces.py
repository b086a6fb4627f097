"""The cards' artwork, as SVG definitions that name each other.

A card is 100 by 140, centred on the origin. Even its letters are paths, so it needs no font.
An id always stands for the same drawing, so several pictures can share a page.
"""

import functools
import re
from collections.abc import Iterable

WIDTH, HEIGHT = 100, 140
OUTLINE = 'x="-50" y="-70" width="100" height="140" rx="8"'

RED, BLACK, PAPER = "#c4202f", "#1c1f2a", "#fffdf7"
_GOLD, _BLUE, _SKIN = "#e9b43c", "#27508f", "#fbdfc0"
_ROBES = {"S": _BLUE, "H": RED, "D": "#cf5a22", "C": "#25704f"}
_PEN = f'stroke="{BLACK}" stroke-width=".7" stroke-linejoin="round" stroke-linecap="round"'

_SUITS = {
    "S": "M 0 -11 C 3 -6 9.5 -2.5 9.5 2.5 C 9.5 7.5 3 8.5 1 4.3 Q 1.3 8.5 4 10.5 H -4 "
    "Q -1.3 8.5 -1 4.3 C -3 8.5 -9.5 7.5 -9.5 2.5 C -9.5 -2.5 -3 -6 0 -11 Z",
    "H": "M 0 10.5 C -3 5 -10 1 -10 -4.5 C -10 -8 -7.5 -10 -5 -10 C -2.5 -10 -.6 -8.3 0 -5.8 "
    "C .6 -8.3 2.5 -10 5 -10 C 7.5 -10 10 -8 10 -4.5 C 10 1 3 5 0 10.5 Z",
    "D": "M 0 -11 Q 3.7 -5 8.7 0 Q 3.7 5 0 11 Q -3.7 5 -8.7 0 Q -3.7 -5 0 -11 Z",
    "C": "M -2.6 -1.9 A 4.8 4.8 0 1 1 2.6 -1.9 A 4.8 4.8 0 1 1 1 3.9 Q 1.3 8.5 4 10.5 H -4 "
    "Q -1.3 8.5 -1 3.9 A 4.8 4.8 0 1 1 -2.6 -1.9 Z",
    "J": "M 0 -10 L 2.6 -3.2 10 -2.8 4.2 1.8 6.2 9 0 4.9 -6.2 9 -4.2 1.8 -10 -2.8 -2.6 -3.2 Z",
}

# Pen strokes in a box of 12 by 18. The last three are the Russian jack, queen and ace.
_LETTERS = {
    "2": "M 1 4.5 C 1 -1.5 11 -1.5 11 4.8 C 11 9.5 2 12 1 18 H 11.5",
    "3": "M 1.5 0 H 10.5 L 5 7 C 13.5 6.5 13 18 5.5 18 Q 2 18 .7 15.3",
    "4": "M 9 18 V 0 L 0 13 H 12",
    "5": "M 10.5 0 H 2.5 L 1.5 8 C 13.5 2.5 14 18 5.5 18 Q 2 18 .7 15.3",
    "6": "M 9.5 .6 C 3 -2 .8 5 .8 12 C .8 20 11.3 20 11.3 12.3 C 11.3 5.5 2 5 .8 12",
    "7": "M .7 0 H 11.3 Q 5 9 4.5 18",
    "8": "M 6 8 C 0 8 0 0 6 0 C 12 0 12 8 6 8 C -1.2 8 -1.2 18 6 18 C 13.2 18 13.2 8 6 8",
    "9": "M 2.5 17.4 C 9 20 11.2 13 11.2 6 C 11.2 -2 .7 -2 .7 5.7 C .7 12.5 10 13 11.2 6",
    "T": "M .2 0 V 18 M 5.2 4.5 C 5.2 -1.5 13 -1.5 13 4.5 V 13.5 C 13 19.5 5.2 19.5 5.2 13.5 Z",
    "J": "M 5.5 0 H 11.5 M 9.3 0 V 13 C 9.3 19.7 1 19.7 1 13.3",
    "Q": "M .5 5.5 C .5 -1.8 11.5 -1.8 11.5 5.5 V 12.5 C 11.5 19.8 .5 19.8 .5 12.5 Z "
    "M 6.3 13 L 12.3 19.3",
    "K": "M 1.3 0 V 18 M 11 0 L 1.3 11 M 5 7.3 L 11.7 18",
    "A": "M 0 18 L 6 0 12 18 M 2 12.7 H 10",
    "ve": "M 1.3 8.3 H 6 C 12 8.3 12 0 6 0 H 1.3 V 18 H 6 C 13.3 18 13.3 8.3 6 8.3",
    "de": "M -.3 19 V 15.5 H 12.3 V 19 M 1.3 15.5 Q 3.7 11 3.9 0 H 10.3 V 15.5",
    "te": "M 0 0 H 12 M 6 0 V 18",
}
_RUSSIAN = {"J": "ve", "Q": "de", "A": "te"}


def _pairs(*rows: float) -> list[tuple[float, float]]:
    return [(x, y) for y in rows for x in (-18, 18)]


_PIPS: dict[str, list[tuple[float, float]]] = {
    "2": [(0, -45), (0, 45)],
    "3": [(0, -45), (0, 0), (0, 45)],
    "4": _pairs(-45, 45),
    "5": [*_pairs(-45, 45), (0, 0)],
    "6": _pairs(-45, 0, 45),
    "7": [*_pairs(-45, 0, 45), (0, -22.5)],
    "8": [*_pairs(-45, 0, 45), (0, -22.5), (0, 22.5)],
    "9": [*_pairs(-45, -15, 15, 45), (0, 0)],
    "T": [*_pairs(-45, -15, 15, 45), (0, -30), (0, 30)],
}


def _path(outline: str, fill: str = "none") -> str:
    return f'<path d="{outline}" fill="{fill}"/>'


def _dots(fill: str, radius: float, *centres: tuple[float, float]) -> str:
    return "".join(f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>' for x, y in centres)


_ROBE = (
    _path("M -28 0 V -7 Q -25 -19 -8 -22 H 8 Q 25 -19 28 -7 V 0 Z", "currentColor")
    + _path("M -9 -22 L -5 0 H 5 L 9 -22 Z", _GOLD)
    + _path("M -22 0 Q -22 -9 -19 -17 M 22 0 Q 22 -9 19 -17")
)
_FACE = (
    _path("M -8 -42 V -33 C -8 -21 8 -21 8 -33 V -42 Z", _SKIN)
    + _path("M -5.8 -37.6 Q -4 -39 -2 -37.8 M 5.8 -37.6 Q 4 -39 2 -37.8 M .3 -35 L -1 -31.3 H .8")
    + _dots(BLACK, 0.6, (-3.7, -35.4), (3.7, -35.4))
)
_LIPS = f'<path d="M -2.3 -28.6 Q 0 -26.3 2.3 -28.6 Z" fill="{RED}" stroke="{RED}"/>'

# The upper half of each figure, whose robe takes the suit's colour.
_FIGURES = {
    "K": _path("M -11 -43 Q -16 -30 -13 -22 H 13 Q 16 -30 11 -43 Z", "#d9d9df")
    + _ROBE
    + _path("M -18 -19 L -8 -23 -4 0 H -11 Z M 18 -19 L 8 -23 4 0 H 11 Z", PAPER)
    + _path("M -12 -17 v 2 M -9.5 -10 v 2 M -8 -4 v 2 M 12 -17 v 2 M 9.5 -10 v 2 M 8 -4 v 2")
    + _FACE
    + _path("M -8 -33 Q -10 -19 0 -13 Q 10 -19 8 -33 Q 6 -28 0 -30 Q -6 -28 -8 -33 Z", "#d9d9df")
    + _path("M -2.3 -27 H 2.3 M -3 -23 L -2 -19 M 3 -23 L 2 -19")
    + _path("M -10 -41 L -13 -53 -6 -47.5 0 -55 6 -47.5 13 -53 10 -41 Z", _GOLD)
    + _dots(RED, 1.5, (0, -45), (-6.3, -44), (6.3, -44))
    + _path("M 20 -17 V -47 L 22 -53 24 -47 V -17 Z", "#dfe6ee")
    + _path("M 16.5 -17 H 27.5 V -14 H 23.5 V -4 H 20.5 V -14 H 16.5 Z", _GOLD)
    + _dots(_SKIN, 3.2, (22, -9)),
    "Q": _path("M -9 -45 C -17 -38 -12 -29 -17 -19 H 17 C 12 -29 17 -38 9 -45 Z", "#9a5426")
    + _ROBE
    + _path("M -3.5 -27 V -23 L -11 -21 Q 0 -4 11 -21 L 3.5 -23 V -27 Z", _SKIN)
    + _dots(PAPER, 1.1, (-5, -20.5), (-2.7, -18.5), (0, -17.8), (2.7, -18.5), (5, -20.5))
    + _dots(RED, 1.9, (0, -7))
    + _FACE
    + _LIPS
    + _path("M -9 -34 Q -3 -39 0 -42 Q 3 -39 9 -34 V -44 H -9 Z", "#9a5426")
    + _path(
        "M -9 -43 L -11 -50 Q -6 -46 -5 -51 Q -2 -47 0 -53 Q 2 -47 5 -51 Q 6 -46 11 -50 "
        "L 9 -43 Q 0 -45.5 -9 -43 Z",
        _GOLD,
    )
    + _dots(PAPER, 1.4, (0, -54), (-11, -51), (11, -51))
    + _path("M 21 -6 Q 23 -18 22 -31 M 22.3 -19 Q 27 -21 27 -26 Q 22 -24 22.3 -19", "#4c9a5f")
    + _dots(RED, 2.6, (22, -38), (18.8, -35.6), (25.2, -35.6), (20, -32), (24, -32))
    + _dots(_GOLD, 1.7, (22, -34.7))
    + _dots(_SKIN, 3, (21.3, -9)),
    "J": _path(
        "M -10 -43 Q -12 -33 -13 -28 Q -10 -23 -6 -27 H 6 Q 10 -23 13 -28 Q 12 -33 10 -43 Z", _GOLD
    )
    + _ROBE
    + _path("M -20 -17.5 L -14 -20.5 13 0 H 2 Z", PAPER)
    + _path("M -6 -26 L -11 -19 -2 -17 0 -22 2 -17 11 -19 6 -26 Z", PAPER)
    + _FACE
    + _path("M -2.5 -28.5 Q 0 -27 2.5 -28.5")
    + _path("M 1 -47 Q 4 -58 17 -55 Q 12 -47 1 -47 Z", PAPER)
    + _path("M -10 -42 C -17 -50 -5 -53 2 -51 C 11 -50 14 -46 10 -42 Z", "currentColor")
    + _path("M -10.5 -43.5 H 10.5 V -40.3 H -10.5 Z", _GOLD)
    + _path("M 21 0 V -44 H 23 V 0 Z", "#9a5426")
    + _path("M 22 -54 L 25.3 -45 22 -40 18.7 -45 Z", "#dfe6ee")
    + _dots(_SKIN, 3.2, (22, -9)),
}
_JESTER = (
    _path("M -9 -24 L -21 -13 -10 -14 -9 -4 0 -12 9 -4 10 -14 21 -13 9 -24 Z", "currentColor")
    + _FACE
    + _path("M -4.3 -29.8 Q 0 -23.5 4.3 -29.8 Z", PAPER)
    + _path("M -6 -42 Q -6 -56 1 -63 Q 4 -52 6 -42 Z", _GOLD)
    + _path(
        "M -9 -40 Q -13 -49 -21 -42 C -19 -58 -3 -55 0 -42 C 3 -55 19 -58 21 -42 Q 13 -49 9 -40 Z",
        "currentColor",
    )
    + _dots(_GOLD, 2.1, (-21, -40), (21, -40), (1, -64), (-21, -12), (21, -12), (-9, -3), (9, -3))
)


def suit_colour(suit: str) -> str:
    return RED if suit in "HDR" else BLACK


def use(name: str, x: float = 0, y: float = 0, scale: float = 1, extra: str = "") -> str:
    """A reference to a definition, such as "suit-H"."""
    is_moved = (x, y, scale) != (0, 0, 1)
    moved = f' transform="translate({x:.6g} {y:.6g}) scale({scale:.3g})"' * is_moved
    return f'<use href="#cc-{name}"{moved}{extra}/>'


def _both_ways(half: str) -> str:
    return f'{half}<g transform="rotate(180)">{half}</g>'


def _middle(rank: str, suit: str) -> str:
    pip = f"suit-{suit}"
    if suit == "J":
        return use("jester", 0, 50, 1.5)
    if rank == "A":
        ring = f'<circle r="31" fill="none" stroke="{_GOLD}" stroke-width="1.2"/>'
        return ring + use(pip, scale=2.1)
    if rank in _FIGURES:
        frame = f'<rect x="-28" y="-59" width="56" height="118" fill="#fbf1d7" stroke="{_GOLD}"/>'
        figure = use(f"figure-{rank}", extra=f' color="{_ROBES[suit]}"')
        return frame + _both_ways(figure + use(pip, -20.5, -50, 0.58))
    upright = "".join(use(pip, x, y, 1.02) for x, y in _PIPS[rank] if y <= 0)
    inverted = "".join(use(pip, -x, -y, 1.02) for x, y in _PIPS[rank] if y > 0)
    return f'{upright}<g transform="rotate(180)">{inverted}</g>'


def _face(card: str, language: str) -> str:
    rank, suit = card[0], card[1]
    if suit == "J":
        colour = suit_colour(rank)
        corner = use("suit-J", -39, -55, 0.85)
    else:
        letter = _RUSSIAN.get(rank, rank) if language == "ru" else rank
        colour = suit_colour(suit)
        corner = use(f"letter-{letter}", -45, -63) + use(f"suit-{suit}", -39, -33, 0.72)
    ink = f'fill="{colour}" color="{colour}"'
    return f"{use('blank')}<g {ink}>{_both_ways(corner)}{_middle(rank, suit)}</g>"


def _small_face(card: str, language: str, is_sideways: bool) -> str:
    """A large rank and suit and no more, for a card too small for its usual corner."""
    rank, suit = card[0], card[1]
    colour = suit_colour(rank if suit == "J" else suit)
    letter = _RUSSIAN.get(rank, rank) if language == "ru" else rank
    pip = f"suit-{suit}"
    index = use(pip, 14, 19, 1.8) if suit == "J" else use(f"letter-{letter}", scale=2.1)
    if is_sideways:
        # The card lies on its side, and this stands upright on it.
        index = f'<g transform="scale(1.3) translate(-38 -19)">{index}</g>'
        drawn = f'<g transform="rotate(-90)">{index}{use(pip, 28, 0, 2.6)}</g>'
    else:
        below = use("jester", 0, 64, 1.25) if suit == "J" else use(pip, 0, 26, 3)
        drawn = f'<g transform="translate(-40 -61)">{index}</g>{use(pip, 23, -42, 1.9)}{below}'
    return f'{use("blank")}<g fill="{colour}" color="{colour}">{drawn}</g>'


def _back() -> str:
    lattice = " ".join(
        f"M {x} {y - 6} l 5 6 -5 6 -5 -6 z" for x in range(-30, 31, 12) for y in range(-49, 50, 14)
    )
    return (
        use("blank")
        + '<rect x="-44" y="-64" width="88" height="128" rx="4" fill="#8f1f2e"/>'
        + f'<path d="{lattice}" fill="#b4404a"/><g fill="none" stroke="{_GOLD}">'
        + '<rect x="-39.5" y="-59.5" width="79" height="119" rx="2"/>'
        + _path("M 0 -27 L 21 0 0 27 -21 0 Z", "#8f1f2e")
        + f"</g>{_path('M 0 -15 Q 2 -3 12 0 Q 2 3 0 15 Q -2 3 -12 0 Q -2 -3 0 -15 Z', _GOLD)}"
    )


@functools.cache
def _drawing(name: str) -> str:
    match name.split("-"):
        case ["face", card, language]:
            return _face(card, language)
        case ["face", card, language, style]:
            return _small_face(card, language, style == "sideways")
        case ["suit", suit]:
            return f'<path d="{_SUITS[suit]}"/>'
        case ["letter", letter]:
            pen = 'stroke-width="2.9" stroke-linecap="round" stroke-linejoin="round"'
            return f'<path d="{_LETTERS[letter]}" fill="none" stroke="currentColor" {pen}/>'
        case ["figure", rank]:
            return f"<g {_PEN}>{_FIGURES[rank]}</g>"
        case ["jester"]:
            return f"<g {_PEN}>{_JESTER}</g>"
        case ["back"]:
            return _back()
        case _:
            shadow = f'<rect {OUTLINE} transform="translate(-1 1.5)" fill="#000" opacity=".2"/>'
            return f'{shadow}<rect {OUTLINE} fill="{PAPER}" stroke="#8d897d" stroke-width=".8"/>'


def definitions(names: Iterable[str]) -> str:
    """These drawings and all that they use, and no other: a picture names no card that it hides."""
    wanted = set(names)
    drawn = {}
    while wanted:
        name = wanted.pop()
        drawn[name] = _drawing(name)
        wanted |= set(re.findall('"#cc-([^"]+)', drawn[name])) - drawn.keys()
    return "".join(f'<g id="cc-{name}">{drawn[name]}</g>' for name in sorted(drawn))
