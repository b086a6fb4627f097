"""One seat of many deals as a Gymnasium vector environment, over the native `VectorEnv`."""

import contextlib
from typing import Any

import numpy as np
from gymnasium import spaces, vector
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, DTypeLike, NDArray

from cardcore import _core
from cardcore._errors import CardcoreError, OptionError, shown
from cardcore._game import Game
from cardcore._lineup import is_built_in
from cardcore.bots import Bot
from cardcore.rl import _episodes
from cardcore.rl._specs import PlainSpec
from cardcore.rl._vector import RESTART, Step, VectorEnv

Array = NDArray[Any]
Rows = NDArray[np.bool_]


class SeatVectorEnv(PlainSpec, vector.VectorEnv[Array, ArrayLike, Array]):
    """An episode is a deal, and its reward is the payoff. `gymnasium.make_vec` makes one."""

    def __init__(
        self,
        game: Game,
        lineup: list[Bot | None],
        num_envs: int,
        *,
        illegal_reward: float | None,
        render_mode: str | None,
        autoreset_mode: AutoresetMode | str,
        dtype: DTypeLike,
        threads: int | None,
    ) -> None:
        if not all(bot is None or is_built_in(bot) for bot in lineup):
            raise OptionError(
                "These deals are played in Rust, so the opponents must be built-in bots that call "
                "no Python. For others, give make_vec vectorization_mode='sync' or 'async'."
            )
        self.game = game
        self.seat = lineup.index(None)
        self.render_mode = _episodes.checked_render_mode(render_mode)
        self.metadata = _episodes.METADATA | {"autoreset_mode": _checked_mode(autoreset_mode)}
        self._illegal_reward = _episodes.checked_illegal_reward(illegal_reward)
        self._env = VectorEnv(game, num_envs, threads=threads, opponents=lineup, dtype=dtype)
        self.num_envs = self._env.num_envs
        self._final = self._env._output_arrays(None).observation
        bound = 127 if self._final.dtype == np.int8 else 1
        self.single_observation_space = spaces.Box(
            -bound, bound, game.tensor_shape, self._final.dtype.type
        )
        self.single_action_space = spaces.Discrete(game.num_moves)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._legal: Rows | None = None
        self._refusals = np.zeros(self.num_envs, np.int64)
        # Their next deal has begun in Rust, but the agent has yet to see it.
        self._resetting = np.zeros(self.num_envs, np.bool_)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Start a new deal everywhere. One `seed` fixes them all."""
        if isinstance(options, dict) and "reset_mask" in options:
            raise OptionError("There is no reset_mask: each deal restarts by itself when it ends.")
        super().reset(seed=None if seed is None else _core.seed_or_fresh(seed))
        step = self._env.reset(seed)
        self._refusals[:] = 0
        self._resetting[:] = False
        return step.observation, self._show(step)

    def step(self, actions: ArrayLike) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        """Make one move in each deal, and let the bots answer."""
        ids = self._env._ids(actions)
        refused = self._refused(ids)
        step = self._env._output_arrays(None)
        idle = self._resetting | refused
        self._env._advance(np.where(idle, 0, ids), step, idle, self._final)
        rewards = step.reward[:, self.seat].astype(np.float64)
        terminated = step.done & ~step.truncated
        self._refusals = (self._refusals + 1) * refused
        stuck = self._refusals >= _episodes.MAX_REFUSALS
        truncated = step.truncated | stuck
        infos: dict[str, Any] = {}
        for row in np.flatnonzero(refused).tolist():
            rewards[row] = self._illegal_reward
            why = self._env.state(row).why_not(int(ids[row]))
            self._add_info(infos, {"illegal_move": why}, row)
        if stuck.any():
            self._final[stuck] = step.observation[stuck]
            self._refusals[stuck] = 0
            self._env._advance(np.where(stuck, RESTART, 0), step, np.ones_like(stuck))

        ended = terminated | truncated
        if self.metadata["autoreset_mode"] == AutoresetMode.NEXT_STEP:
            step.observation[ended] = self._final[ended]
            self._resetting = ended
        else:
            for row in np.flatnonzero(ended).tolist():
                self._add_info(infos, {"final_obs": self._final[row].copy(), "final_info": {}}, row)
        return step.observation, rewards, terminated, truncated, infos | self._show(step)

    def action_masks(self) -> Rows:
        """The legal moves, a row an environment. Every row has one."""
        return self._masks().copy()

    def render(self) -> tuple[Any, ...] | None:
        """Each deal under way, as the agent sees it."""
        views = (self._env.state(row).view(self.seat) for row in range(self.num_envs))
        frames = tuple(_episodes.rendered(view, self.render_mode) for view in views)
        return frames if self.render_mode == "ansi" else None

    def _masks(self) -> Rows:
        if self._legal is None:
            raise CardcoreError("Call reset() first.")
        return self._legal

    def _refused(self, ids: NDArray[np.int64]) -> Rows:
        """With no reward for them, illegal actions are left for Rust to raise."""
        known = ids.clip(0, self.game.num_moves - 1)
        is_legal = self._masks()[np.arange(self.num_envs), known] & (ids == known)
        refused: Rows = ~is_legal & ~self._resetting & (self._illegal_reward is not None)
        return refused

    def _show(self, step: Step) -> dict[str, Any]:
        self._legal = step.legal
        if self.render_mode == "human":
            self.render()
        everywhere = np.ones(self.num_envs, np.bool_)
        return {"action_mask": step.legal.view(np.int8).copy(), "_action_mask": everywhere}


def _checked_mode(mode: AutoresetMode | str) -> AutoresetMode:
    with contextlib.suppress(ValueError):
        if AutoresetMode(mode) != AutoresetMode.DISABLED:
            return AutoresetMode(mode)
    raise OptionError(f"autoreset_mode must be 'NextStep' or 'SameStep', not {shown(mode)}.")
