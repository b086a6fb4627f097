"""One seat of a game as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from cardcore import _core
from cardcore._core import State
from cardcore._errors import CardcoreError, IllegalMove, OptionError
from cardcore._game import Game
from cardcore._lineup import with_default_seed
from cardcore.bots import Bot
from cardcore.rl import _episodes
from cardcore.rl._specs import PlainSpec

Tensor = NDArray[np.float32]


class SeatEnv(PlainSpec, gymnasium.Env[Tensor, Any]):
    """An episode is a deal, and its reward is the payoff. `rl.gymnasium_env` makes one."""

    def __init__(
        self,
        game: Game,
        lineup: list[Bot | None],
        illegal_reward: float | None,
        render_mode: str | None,
    ) -> None:
        self.game = game
        self.render_mode = _episodes.checked_render_mode(render_mode)
        self.metadata = dict(_episodes.METADATA)
        self._lineup = lineup
        self.seat = lineup.index(None)
        self._illegal_reward = _episodes.checked_illegal_reward(illegal_reward)
        self.observation_space = _episodes.tensor_space(game)
        self.action_space = gymnasium.spaces.Discrete(game.num_moves)
        self._dealers = [seat for seat in range(game.players) if _may_deal(game, seat)]
        self._deal: State | None = None
        self._bots = self._lineup
        self._refusals = 0

    @property
    def deal(self) -> State:
        """The deal under way, with every card visible."""
        return _episodes.current_deal(self._deal)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Tensor, dict[str, Any]]:
        """Deal, with any seat as the dealer, and let the bots play up to the agent's turn."""
        super().reset(seed=None if seed is None else _core.seed_or_fresh(seed))
        self._deal = _episodes.deal_with_a_move(self._next_deal)
        self._refusals = 0
        return self._observe()

    def _next_deal(self) -> State:
        cards, *seeds = self.np_random.integers(2**63, size=1 + self.game.players).tolist()
        self._bots = [
            None if bot is None else with_default_seed(bot, seed)
            for bot, seed in zip(self._lineup, seeds, strict=True)
        ]
        state = self.game.deal(cards, dealer=int(self.np_random.choice(self._dealers)))
        self._let_bots_play(state)
        return state

    def _let_bots_play(self, state: State) -> None:
        while state.turn is not None and (bot := self._bots[state.turn]) is not None:
            state.play(bot.choose(state.view(state.turn)))

    def step(self, action: Any) -> tuple[Tensor, float, bool, bool, dict[str, Any]]:
        deal = self.deal
        if deal.turn != self.seat:
            raise CardcoreError("The episode is over. Call reset().")
        try:
            deal.play(_episodes.plain_action(action))
        except IllegalMove as refusal:
            if self._illegal_reward is None:
                raise
            self._refusals += 1
            tensor, info = self._observe()
            info["illegal_move"] = str(refusal)
            is_stuck = self._refusals >= _episodes.MAX_REFUSALS
            return tensor, self._illegal_reward, False, is_stuck, info
        self._refusals = 0
        self._let_bots_play(deal)
        tensor, info = self._observe()
        if deal.is_over:
            info |= {"ending": deal.ending, "score": deal.scores[self.seat]}
        truncated = deal.ending == "move limit"
        return tensor, deal.payoffs[self.seat], deal.is_over and not truncated, truncated, info

    def _observe(self) -> tuple[Tensor, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        view = self.deal.view(self.seat)
        return view.tensor(), {"action_mask": _episodes.action_mask(view)}

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal moves, as the maskable agents of Stable-Baselines3 ask for them."""
        return _episodes.action_mask(self.deal.view(self.seat)).astype(np.bool_)

    def render(self) -> Any:
        """The table as the agent sees it."""
        return _episodes.rendered(self.deal.view(self.seat), self.render_mode)


def _may_deal(game: Game, seat: int) -> bool:
    try:
        game.deal(0, dealer=seat)
    except OptionError:
        return False
    return True
