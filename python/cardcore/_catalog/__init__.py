"""The games, as data. Each names the Rust mechanics that play it."""

from __future__ import annotations

from cardcore._catalog.beating import BULK, DURAK, FLOCKED, KING, YOUR_TRUMPS
from cardcore._catalog.info import GameInfo
from cardcore._catalog.own_tricks import TRICK_GAME
from cardcore._catalog.tricks import GOAT, HEARTS, JOKER, KINGS, SOCKS, THREE_LEAVES
from cardcore._errors import OptionError, nearest, shown

__all__ = ["GameInfo", "find", "games", "look_up"]

_GAMES = (DURAK, FLOCKED, KING, HEARTS, JOKER, GOAT, KINGS, SOCKS, THREE_LEAVES, BULK, YOUR_TRUMPS)


def games() -> list[GameInfo]:
    """Every game that cardcore plays."""
    return list(_GAMES)


def _folded(name: str) -> str:
    return "_".join(name.lower().replace("ё", "е").replace("-", " ").split())


_BY_NAME = {
    _folded(name): info for info in (*_GAMES, TRICK_GAME) for name in (info.id, *info.aliases)
}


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
