"""Makes the PettingZoo and Gymnasium environments. Both libraries are optional extras."""

from __future__ import annotations

import contextlib
import importlib
from typing import TYPE_CHECKING, Any

from cardcore._catalog import every_game
from cardcore._errors import MissingExtra
from cardcore._game import Game
from cardcore._lineup import is_built_in

if TYPE_CHECKING:
    from gymnasium.vector import AutoresetMode
    from numpy.typing import DTypeLike

    from cardcore.rl._gymnasium import SeatEnv
    from cardcore.rl._gymnasium_vector import SeatVectorEnv
    from cardcore.rl._pettingzoo import TableEnv
    from cardcore.rl._specs import NamedOpponents

_ENTRY_POINT = "cardcore.rl:gymnasium_env"
_VECTOR_ENTRY_POINT = "cardcore.rl:gymnasium_vector_env"


def _require(extra: str) -> None:
    try:
        importlib.import_module(extra)
    except ImportError as cause:
        advice = f'In a clone of cardcore, run: pip install ".[{extra}]"'
        raise MissingExtra(f"This needs the package {extra}. {advice}") from cause


def pettingzoo_env(game: Game, *, render_mode: str | None = None) -> TableEnv:
    """The game as a PettingZoo AEC environment, with agents `player_0`, `player_1` and so on.

    An observation is a dict of `observation` (`view.tensor()`) and `action_mask` (int8). An
    illegal action raises `IllegalMove` and changes nothing. `env.deal` is the `State`.
    """
    _require("pettingzoo")
    from cardcore.rl._pettingzoo import TableEnv

    return TableEnv(game, render_mode)


def gymnasium_env(
    game: Game | str,
    opponents: NamedOpponents = None,
    *,
    seat: int | None = None,
    illegal_reward: float | None = -1.0,
    render_mode: str | None = None,
    **options: Any,
) -> SeatEnv:
    """One seat of the game as a Gymnasium environment. Any bots play the rest; None is `Heuristic`.

    A bot may be text, such as "level:3" or a network's file. `options` are the game's.

    An observation is `view.tensor()`, and `info["action_mask"]` (int8) has the legal moves. An
    illegal action changes nothing and earns `illegal_reward`; with None it raises `IllegalMove`.
    `env.deal` is the `State`.
    """
    _require("gymnasium")
    from gymnasium.envs.registration import EnvSpec

    from cardcore.rl._gymnasium import SeatEnv
    from cardcore.rl._specs import game_of, opponents_by_seat

    game = game_of(game, options)
    lineup = opponents_by_seat(game, opponents, seat)
    env = SeatEnv(game, lineup, illegal_reward, render_mode)
    keywords: dict[str, Any] = {"game": game, "opponents": opponents, "seat": seat}
    keywords |= {"illegal_reward": illegal_reward, "render_mode": render_mode}
    is_native = all(bot is None or is_built_in(bot) for bot in lineup)
    vector = _VECTOR_ENTRY_POINT if is_native else None
    env.spec = EnvSpec(_id(game.id), _ENTRY_POINT, kwargs=keywords, vector_entry_point=vector)
    return env


def gymnasium_vector_env(
    game: Game | str,
    num_envs: int = 1,
    opponents: NamedOpponents = None,
    *,
    seat: int | None = None,
    illegal_reward: float | None = -1.0,
    render_mode: str | None = None,
    autoreset_mode: AutoresetMode | str = "NextStep",
    dtype: DTypeLike = "float32",
    threads: int | None = None,
    **options: Any,
) -> SeatVectorEnv:
    """Many of `gymnasium_env` as one `gymnasium.vector.VectorEnv`, played in Rust.

    `gymnasium.make_vec` calls this. The opponents must be built in. `autoreset_mode` is "NextStep"
    or "SameStep", and `dtype` and `threads` are those of `VectorEnv`.
    """
    _require("gymnasium")
    from cardcore.rl._gymnasium_vector import SeatVectorEnv
    from cardcore.rl._specs import game_of, opponents_by_seat

    game = game_of(game, options)
    return SeatVectorEnv(
        game,
        opponents_by_seat(game, opponents, seat),
        num_envs,
        illegal_reward=illegal_reward,
        render_mode=render_mode,
        autoreset_mode=autoreset_mode,
        dtype=dtype,
        threads=threads,
    )


def register_games() -> None:
    """Gives each game an id in Gymnasium, if that is installed."""
    with contextlib.suppress(ImportError):
        import gymnasium

        for info in every_game():
            if _id(info.id) not in gymnasium.registry:
                gymnasium.register(
                    _id(info.id),
                    _ENTRY_POINT,
                    vector_entry_point=_VECTOR_ENTRY_POINT,
                    kwargs={"game": info.id},
                )


def _id(game_id: str) -> str:
    return f"cardcore/{game_id}-v0"
