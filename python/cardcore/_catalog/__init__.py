"""The games, as data. Each names the Rust mechanics that play it."""

from __future__ import annotations

from typing import Any

from cardcore._catalog import beating, bridge, family, patience, piles, tricks
from cardcore._catalog.info import GameInfo
from cardcore._catalog.own_tricks import TRICK_GAME
from cardcore._errors import OptionError, nearest, shown
from cardcore._public import public

__all__ = ["GameInfo", "find", "games", "look_up", "preset"]

_GAMES = (
    *(beating.DURAK, beating.FLOCKED, beating.KING),
    *(tricks.HEARTS, tricks.JOKER, tricks.GOAT, tricks.KINGS, tricks.SOCKS, tricks.THREE_LEAVES),
    bridge.BRIDGE,
    *(piles.MILLERS, piles.BULK, piles.YOUR_TRUMPS, piles.CHUKHNY, piles.GYPSY),
    *(family.GIVEAWAY, family.DRUNKARD, family.PIG, family.ONLOOKERS),
    *(family.BUTTERFLY, family.EROSHKI, family.FOFANY),
    *(patience.KLONDIKE, patience.SPIDER, patience.DOUBLE_PYRAMID, patience.MAHJONG),
)

# Names for a game with other defaults.
_PRESETS = dict.fromkeys(
    ("beggar_my_neighbour", "beggar_my_neighbor"), (family.GIVEAWAY, family.BEGGAR_MY_NEIGHBOUR)
)


@public
def games() -> list[GameInfo]:
    """Every game that cardcore plays."""
    return list(_GAMES)


def _folded(name: str) -> str:
    return "_".join(name.lower().replace("ё", "е").replace("-", " ").split())


_BY_NAME = {
    _folded(name): info for info in (*_GAMES, TRICK_GAME) for name in (info.id, *info.aliases)
} | {name: info for name, (info, _) in _PRESETS.items()}


def look_up(name: str) -> GameInfo | None:
    return _BY_NAME.get(_folded(name))


def find(name: object) -> GameInfo:
    """The game with this id or alias."""
    if not isinstance(name, str):
        raise OptionError(f"A game is named by text, such as 'durak', not {shown(name)}.")
    if info := look_up(name):
        return info
    known = [known for known in _BY_NAME if known.isascii() == name.isascii()]
    raise OptionError(f"Unknown game {shown(name)}. {nearest(name, known)}")


def preset(name: str) -> dict[str, Any]:
    """The options that a game's name sets, unless others are given."""
    return dict(_PRESETS[_folded(name)][1]) if _folded(name) in _PRESETS else {}
