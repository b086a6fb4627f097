"""What the PettingZoo and Gymnasium adapters share."""

import numbers
from collections.abc import Callable
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from cardcore._core import State, View
from cardcore._errors import CardcoreError, OptionError, shown
from cardcore._game import Game

RENDER_MODES = ["ansi", "human"]
METADATA: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": 1}

# An agent that ignores the mask could repeat one illegal action for ever.
MAX_REFUSALS = 100

_MAX_SKIPPED_DEALS = 1000


class RenderModeError(OptionError, TypeError):
    """Stable-Baselines3 asks for "rgb_array", and tries again without it after a `TypeError`."""


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise RenderModeError(f"render_mode must be None, 'ansi' or 'human', not {shown(mode)}.")
    return mode


def checked_illegal_reward(reward: float | None) -> float | None:
    if reward is not None and not (isinstance(reward, numbers.Real) and -1e30 <= reward <= 1e30):
        raise OptionError(f"illegal_reward is a number or None, not {shown(reward)}.")
    return reward


def tensor_space(game: Game) -> spaces.Space[Any]:
    return spaces.Box(-1.0, 1.0, game.tensor_shape, np.float32)


def action_mask(view: View) -> NDArray[np.int8]:
    mask = np.zeros(view.game.num_moves, np.int8)
    mask[[move.id for move in view.legal_moves()]] = 1
    return mask


def plain_action(action: Any) -> Any:
    """Some libraries pass an action as an array with one element."""
    return action.item() if isinstance(action, np.ndarray) and action.size == 1 else action


def deal_with_a_move(deal: Callable[[], State]) -> State:
    """An episode cannot be over when it starts, so such deals are skipped."""
    for _ in range(_MAX_SKIPPED_DEALS):
        state = deal()
        if not state.is_over:
            return state
    raise OptionError(f"There was no move to make in {_MAX_SKIPPED_DEALS} deals in a row.")


def current_deal(state: State | None) -> State:
    if state is None:
        raise CardcoreError("Call reset() first.")
    return state


def rendered(view: View, mode: str | None) -> str | None:
    """The zones that hold cards, a line each; printed for "human" and returned for "ansi"."""
    lines = [repr(view)] + [
        f"{zone['name']}: {' '.join(zone['cards']) or str(zone['count']) + ' face down'}"
        for zone in view.to_dict()["zones"]
        if zone["count"]
    ]
    if mode == "human":
        print(*lines, sep="\n")
    return "\n".join(lines) if mode == "ansi" else None
