"""Thousands of deals, stepped together in Rust."""

import contextlib
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from cardcore import _core
from cardcore._core import State, View
from cardcore._errors import CardcoreError, OptionError, of_kind, shown
from cardcore._game import Game
from cardcore._lineup import is_built_in
from cardcore._match import Match
from cardcore._work.threads import checked_threads
from cardcore.bots import Bot
from cardcore.rl._seating import Opponents, seating
from cardcore.rl._starts import Matches, checked_positions

# The id that starts a new episode in an idle row.
RESTART = -1


class Step(NamedTuple):
    """What `reset` and `step` return, a row an environment.

    Where `done` is set, `reward` is of the deal that has just ended, and the first three fields
    are already of the next.
    """

    observation: NDArray[Any]
    """(envs, *game.tensor_shape): `view.tensor()` for the seat to act, in the chosen `dtype`."""
    legal: NDArray[np.bool_]
    """(envs, game.num_moves): its legal moves, by id. There is always one."""
    seat: NDArray[np.int64]
    """(envs,): the seat to act."""
    reward: NDArray[np.float32]
    """(envs, players): the payoffs by seat where a deal ended, and zeros elsewhere."""
    done: NDArray[np.bool_]
    """(envs,): whether the step ended a deal, in any way."""
    truncated: NDArray[np.bool_]
    """(envs,): whether it was the move limit that did."""


class VectorEnv:
    """Many deals of one game. Each step makes one move in each, and a finished deal restarts.

    With no `opponents` you move for every seat. Given a built-in bot, you hold `seat` (0 unless
    named) and it plays the others; or give a list with a bot for each seat and None for yours.
    The dealer is then drawn for each deal. A `seed` fixes everything, whatever `threads` is (None
    is all cores).

    `dtype` is that of the observations: "float32", "float16", or "int8" for the float times 127,
    rounded. Given `positions`, each episode starts from one of those states or views, picked at
    random; a view is sampled anew. Given a `Match` for `game`, an episode is the rest of that
    match, with new cards, and pays the match's payoffs.
    """

    game: Game
    num_envs: int

    def __init__(
        self,
        game: Game | Match,
        num_envs: int = 1024,
        *,
        seed: int | None = None,
        threads: int | None = None,
        opponents: Opponents = None,
        seat: int | None = None,
        dtype: DTypeLike = "float32",
        positions: Iterable[State | View] | None = None,
    ) -> None:
        of_kind(game, Game | Match, "a Game, such as game('durak'), or a Match")
        self._matches = Matches(game) if isinstance(game, Match) else None
        self.game = game = game.game if isinstance(game, Match) else game
        if self._matches and positions is not None:
            raise OptionError("Give a Match or positions, not both.")
        starts = [] if positions is None else checked_positions(game, positions)
        self._games = [start.game for start in starts] or [game]
        self.num_envs = envs = _core.whole_number(num_envs, "num_envs", 1, _core.MAX_ENVS)
        lineup = [None if bot is None else _native(bot) for bot in seating(game, opponents, seat)]
        seed = _core.seed_or_fresh(seed)
        threads = checked_threads(threads, None)
        self._native = _core.VectorEnv(game._engine, lineup, starts, self._matches, envs, threads)
        self._native.seed(seed)
        self._fields: list[tuple[tuple[int, ...], np.dtype[Any]]] = [
            ((envs, *game.tensor_shape), _checked_dtype(dtype)),
            ((envs, game.num_moves), np.dtype(np.bool_)),
            ((envs,), np.dtype(np.int64)),
            ((envs, game.players), np.dtype(np.float32)),
            ((envs,), np.dtype(np.bool_)),
            ((envs,), np.dtype(np.bool_)),
        ]

    def reset(self, seed: int | None = None, *, out: Step | None = None) -> Step:
        """Start a new deal everywhere. A `seed` starts over, as if the constructor had had it."""
        out = self._output_arrays(out)
        if seed is not None:
            self._native.seed(_core.seed_or_fresh(seed))
        self._advance(None, out)
        return out

    def step(self, actions: ArrayLike, *, out: Step | None = None) -> Step:
        """Make one move, given by its id, in each environment.

        One illegal action raises `IllegalMove`, and nothing changes. The results are new arrays,
        or go into those of `out`: an earlier `Step`, or one made of your own.
        """
        ids = self._ids(actions)
        out = self._output_arrays(out)
        self._advance(ids, out)
        return out

    def state(self, index: int) -> State:
        """A copy of one environment's deal, with its history and every card visible."""
        index = _core.whole_number(index, "index", 0, self.num_envs - 1)
        game = self._games[self._native.position(index)]
        game = self._matches.game(index) if self._matches else game
        return self._native.state(index, game._engine, game)

    def _advance(
        self,
        ids: NDArray[np.int64] | None,
        out: Step,
        idle: NDArray[np.bool_] | None = None,
        last: NDArray[Any] | None = None,
    ) -> None:
        """No move is made where `idle` is set. `last` gets the last tensor of each episode."""
        arrays = (_as_bits(out.observation), *out[1:])
        self._native.advance(ids, arrays, idle, None if last is None else _as_bits(last))

    def _ids(self, actions: ArrayLike) -> NDArray[np.int64]:
        wanted = f"actions must be {self.num_envs} whole numbers, one for each environment"
        try:
            given = np.asarray(actions)
        except (TypeError, ValueError):
            raise OptionError(f"{wanted}, not {shown(actions)}.") from None
        if given.shape != (self.num_envs,) or given.dtype.kind not in "iu":
            raise OptionError(f"{wanted}, not an array of {given.dtype} with shape {given.shape}.")
        return np.require(given, np.int64, ["C", "A"])

    def _output_arrays(self, out: Step | None) -> Step:
        if out is None:
            try:
                return Step._make(np.empty(shape, dtype) for shape, dtype in self._fields)
            except MemoryError:
                message = f"There is no memory for a step of {self.num_envs:,} environments."
                raise CardcoreError(message) from None
        if not isinstance(out, Step):
            raise OptionError(f"out must be an rl.Step, not {shown(out)}.")
        for name, (shape, dtype) in zip(Step._fields, self._fields, strict=True):
            array = getattr(out, name)
            is_array = isinstance(array, np.ndarray) and array.flags.carray
            if not is_array or (array.shape, array.dtype) != (shape, dtype):
                raise OptionError(
                    f"out.{name} must be a writable, C-contiguous numpy array of {dtype} "
                    f"with shape {shape}."
                )
        return out

    def __repr__(self) -> str:
        return f"<VectorEnv of {self.num_envs:,} deals of {self.game!r}>"


def _checked_dtype(dtype: DTypeLike) -> np.dtype[Any]:
    with contextlib.suppress(TypeError, ValueError, SyntaxError):
        if np.dtype(dtype) in (np.float32, np.float16, np.int8):
            return np.dtype(dtype)
    raise OptionError(f"dtype must be 'float32', 'float16' or 'int8', not {shown(dtype)}.")


def _as_bits(tensors: NDArray[Any]) -> NDArray[Any]:
    """Rust has no float16."""
    return tensors.view(np.uint16) if tensors.dtype == np.float16 else tensors


def _native(bot: Bot) -> _core.Bot:
    if not is_built_in(bot):
        raise OptionError(
            f"A VectorEnv's opponents play in Rust, so they must be built-in bots that call "
            f"no Python, not {shown(bot)}. Leave that seat None, and make its moves yourself."
        )
    return bot._native
