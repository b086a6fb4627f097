"""How a game is found, by its name or its class. The built-in games are in `_games`."""

import functools
from typing import Any, TypeAlias

from cardcore import _hooks
from cardcore._catalog import own_rules
from cardcore._catalog.info import GameId as GameId
from cardcore._catalog.info import GameInfo as GameInfo
from cardcore._catalog.info import GameWords as GameWords
from cardcore._errors import OptionError, nearest, shown
from cardcore._public import public
from cardcore._rules import Rules

GameKey: TypeAlias = str | type[Rules]


@functools.cache
def every_game() -> list[GameInfo]:
    """As `games()`, followed by those that it leaves out."""
    return sorted(_hooks.discover_games(), key=lambda info: (info._order is None, info._order or 0))


@public
def games() -> list[GameInfo]:
    """Every game that cardcore plays."""
    return [info for info in every_game() if info._order is not None]


def _normalized(name: str) -> str:
    return "_".join(name.lower().replace("ё", "е").replace("-", " ").split())


@functools.cache
def _by_name() -> dict[str, GameInfo]:
    return {
        _normalized(name): info
        for info in every_game()
        for name in (info.id, *info.aliases, *info._presets)
    }


def look_up(name: str) -> GameInfo | None:
    return _by_name().get(_normalized(name))


def find(name: object) -> GameInfo:
    """The game with this id, alias or class."""
    if isinstance(name, type) and issubclass(name, Rules):
        return own_rules.info_of(name)
    if isinstance(name, Rules):
        raise OptionError(f"Give the class {type(name).__name__} itself, and not an instance.")
    if not isinstance(name, str):
        raise OptionError(
            f"A game is named by text, such as 'durak', or by a Rules class; not {shown(name)}."
        )
    if info := look_up(name):
        return info
    known = [known for known in _by_name() if known.isascii() == name.isascii()]
    raise OptionError(f"Unknown game {shown(name)}. {nearest(name, known)}")


def preset(name: GameKey) -> dict[str, Any]:
    """The options that a game's name sets, unless others are given."""
    return dict(find(name)._presets.get(_normalized(name), {})) if isinstance(name, str) else {}
