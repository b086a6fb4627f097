"""The keywords of a Gymnasium environment, to and from the plain values that its spec saves."""

import base64
import dataclasses
import enum
import os
from collections.abc import Sequence
from typing import Any, TypeAlias

from gymnasium.envs.registration import EnvSpec

from cardcore import bots
from cardcore._errors import CardcoreError, OptionError, shown
from cardcore._game import Game
from cardcore._named_bots import named_bot
from cardcore._network import Network
from cardcore.rl._seating import checked_game, seating

_Opponent: TypeAlias = bots.Bot | str | os.PathLike[str]
NamedOpponents: TypeAlias = _Opponent | Sequence[_Opponent | None] | None


class PlainSpec:
    """Gymnasium sets `spec` to the keywords as they were given, and bots in it would not save."""

    _spec: EnvSpec | None = None

    @property
    def spec(self) -> EnvSpec | None:
        """What makes this environment again."""
        return self._spec

    @spec.setter
    def spec(self, spec: EnvSpec | None) -> None:
        self._spec = spec and dataclasses.replace(spec, kwargs=_plain_keywords(spec.kwargs))


def game_of(game: Game | str, options: dict[str, Any]) -> Game:
    if isinstance(game, str):
        return Game(game, **options)
    checked_game(game)
    return Game(game._info._key, **game.options | options) if options else game


def opponents_by_seat(
    game: Game, opponents: NamedOpponents, seat: int | None
) -> list[bots.Bot | None]:
    """A bot for each seat but the agent's."""
    lineup = seating(game, bots.Heuristic() if opponents is None else _read(opponents, game), seat)
    if lineup.count(None) > 1:
        raise OptionError("Gymnasium has one agent, so only one seat may be None.")
    return lineup


def _plain_keywords(keywords: dict[str, Any]) -> dict[str, Any]:
    game = keywords.get("game")
    if isinstance(game, Game) and not game._info._class:
        keywords = game.options | keywords | {"game": game.id}
    return {name: _plain(value) for name, value in keywords.items()}


def _plain(value: Any) -> Any:
    """A built-in bot becomes its class and settings. A user's own objects stay as they are."""
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    if isinstance(value, enum.Enum):
        return value.value
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Network):
        return {"safetensors": base64.b64encode(value._native.to_bytes()).decode()}
    if isinstance(value, bots._BuiltIn) and type(value).__module__ == bots.__name__:
        settings = {it.name: _plain(getattr(value, it.name)) for it in dataclasses.fields(value)}
        return {"bot": type(value).__name__} | settings
    return value


def _read(opponents: Any, game: Game) -> Any:
    def read_one(opponent: Any) -> Any:
        if isinstance(opponent, str | os.PathLike):
            return named_bot(os.fsdecode(opponent), game)
        return _from_plain(opponent, game)

    is_list = isinstance(opponents, list | tuple)
    return list(map(read_one, opponents)) if is_list else read_one(opponents)


def _from_plain(value: Any, game: Game) -> Any:
    try:
        match value:
            case {"safetensors": str(encoded)}:
                return Network._from_bytes(base64.b64decode(encoded), game)
            case {"bot": str(name), **settings} if issubclass(vars(bots)[name], bots._BuiltIn):
                read = {str(key): _from_plain(each, game) for key, each in settings.items()}
                return vars(bots)[name](**read)
    except CardcoreError:
        raise
    except (KeyError, TypeError, ValueError, NotImplementedError):
        raise OptionError(f"{shown(value)} describes no built-in bot.") from None
    return value
