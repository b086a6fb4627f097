"""What a checkpoint knows a game and a bot by. It must come out the same in a new process."""

from __future__ import annotations

import enum
import hashlib
import inspect
import numbers
import os
from collections.abc import Mapping, Set
from typing import Any

from cardcore._core import Card, Move
from cardcore._game import Game
from cardcore._matches import Match

_DEEPEST = 5
_LONGEST_TEXT = 120
_ABSENT = object()


def game_identity(game: Game | Match) -> dict[str, Any]:
    if isinstance(game, Match):
        return {"game": f"a match of {game.game.id}", "options": game.options}
    return {"game": game.id, "options": game.options}


def bot_identity(bot: object) -> str:
    """Its class, and the attributes named for its constructor's parameters.

    Those are its settings. Its other attributes are taken for state, such as counts and caches,
    which will have changed by the time that an interrupted run is resumed.
    """
    return _described(bot, _DEEPEST)


def _described(value: Any, depth: int) -> str:
    import numpy as np

    if value is None or isinstance(
        value, str | bytes | numbers.Number | enum.Enum | os.PathLike | Card | Move | Game
    ):
        text = repr(value.item() if isinstance(value, np.generic) else value)
    elif isinstance(value, np.ndarray) and not value.dtype.hasobject:
        text = f"array({value.shape}, {_digest(value.tobytes())})"
    elif inspect.isclass(value) or inspect.isroutine(value):
        text = getattr(value, "__qualname__", "a function")
    elif depth == 0:
        text = type(value).__name__
    else:
        text = _by_parts(value, depth - 1)
    if len(text) > _LONGEST_TEXT:
        return f"{text[:_LONGEST_TEXT]}... {_digest(text.encode(errors='backslashreplace'))}"
    return text


def _by_parts(value: Any, depth: int) -> str:
    if isinstance(value, Mapping):
        parts = sorted(f"{_described(k, depth)}: {_described(v, depth)}" for k, v in value.items())
    elif isinstance(value, Set):
        parts = sorted(_described(item, depth) for item in value)
    elif isinstance(value, list | tuple):
        parts = [_described(item, depth) for item in value]
    else:
        parts = [f"{name}={_described(item, depth)}" for name, item in _settings(value).items()]
    return f"{type(value).__name__}({', '.join(parts)})"


def _settings(value: object) -> dict[str, object]:
    try:
        names = inspect.signature(type(value)).parameters
    except (TypeError, ValueError):
        return {}
    found = {name: getattr(value, name, getattr(value, f"_{name}", _ABSENT)) for name in names}
    return {name: item for name, item in found.items() if item is not _ABSENT}


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
