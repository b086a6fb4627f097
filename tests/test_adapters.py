"""PettingZoo's and Gymnasium's own checks, and what they leave unchecked."""

import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import cardcore as cc
from cardcore import bots, rl

GAMES = [cc.game(info.id) for info in cc.games()]
DURAK = cc.game("durak")


# It warns of any dict observation, though it asks for one, unless the game is one of its own.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array")
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably should be")
@pytest.mark.parametrize("game", [game for game in GAMES if game.players > 1], ids=repr)
def test_pettingzoos_checks_pass(game, effort):
    api_test(rl.pettingzoo_env(game), num_cycles=round(250 * effort))
    seed_test(lambda: rl.pettingzoo_env(game), num_cycles=round(150 * effort))


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_gymnasiums_check_passes(game):
    check_env(rl.gymnasium_env(game, opponents=bots.Heuristic()))


@pytest.mark.parametrize(
    ("game", "is_cut"), [(cc.game("hearts"), False), (cc.game("durak", max_moves=9), True)]
)
def test_pettingzoo_plays_the_seeded_deal_and_pays_every_agent(game, is_cut):
    env, state, paid = rl.pettingzoo_env(game), game.deal(seed=4), {}
    env.reset(seed=4)
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, _ = env.last()
        assert (terminated, truncated) == (state.is_over and not is_cut, state.is_over and is_cut)
        if state.is_over:
            paid[agent] = reward
            env.step(None)
            continue
        assert (agent, reward, seen["action_mask"].dtype) == (f"player_{state.turn}", 0, np.int8)
        assert (seen["observation"] == state.view(state.turn).tensor()).all()
        assert sum(env.observe(other)["action_mask"].any() for other in env.agents) == 1
        with pytest.raises(cc.IllegalMove):
            env.step(seen["action_mask"].argmin())
        env.step(seen["action_mask"].argmax())
        state.play(state.legal_moves()[0])
    assert [paid[agent] for agent in env.possible_agents] == state.payoffs
    with pytest.raises(cc.CardcoreError, match="reset"):
        env.step(None)
    env.reset()
    assert env.deal.hands != game.deal(seed=4).hands


class Lowest:
    def choose(self, view):
        return view.legal_moves()[0]


@pytest.mark.parametrize("opponents", [None, bots.Random(), bots.ISMCTS(5), Lowest()], ids=type)
def test_a_gymnasium_episode_follows_its_seed_and_ends_with_the_payoff(opponents):
    env = rl.gymnasium_env(cc.game("hearts"), opponents, seat=2)

    def episode(seed):
        (tensor, info), rewards, over = env.reset(seed=seed), [], False
        while not over:
            assert info["action_mask"].dtype == np.int8
            assert (info["action_mask"] == env.action_masks()).all()
            assert (tensor == env.deal.view(2).tensor()).all()
            tensor, reward, over, _, info = env.step(env.action_masks().argmax())
            rewards.append(reward)
        assert rewards == [0] * 15 + [env.deal.payoffs[2]]
        return env.deal.to_json()

    assert episode(1) == episode(1) != episode(2)
    with pytest.raises(cc.CardcoreError, match="reset"):
        env.step(0)


def test_an_illegal_action_in_gymnasium_costs_and_changes_nothing():
    env, strict = rl.gymnasium_env(DURAK), rl.gymnasium_env(DURAK, illegal_reward=None)
    tensor, info = env.reset(seed=1)
    illegal = info["action_mask"].argmin()
    steps = [env.step(illegal) for _ in range(100)]
    assert [step[1:4] for step in steps] == [(-1, False, False)] * 99 + [(-1, False, True)]
    assert (steps[-1][0] == tensor).all()
    assert steps[0][4]["illegal_move"] == env.deal.why_not(illegal)
    strict.reset(seed=1)
    with pytest.raises(cc.IllegalMove):
        strict.step(illegal)


def test_gymnasium_tells_the_move_limit_from_an_ending():
    env = rl.gymnasium_env(cc.game("hearts", max_moves=12))
    env.reset(seed=1)
    ends = [env.step(env.action_masks().argmax())[2:4] for _ in range(3)]
    assert ends == [(False, False), (False, False), (False, True)]


def test_gymnasium_can_make_many_and_render_only_what_the_seat_sees():
    env = rl.gymnasium_env(cc.game("hearts"), render_mode="ansi")
    _, info = gymnasium.make_vec(env.spec, 3).reset(seed=1)
    assert info["action_mask"].shape == (3, 52)
    env.reset(seed=1)
    shown = {word for word in env.render().split() if word in map(str, env.game.deck)}
    assert shown == {str(card) for card in env.deal.hands[0]}


@pytest.mark.parametrize("extra", ["pettingzoo", "gymnasium"])
def test_a_missing_extra_says_how_to_get_it(extra, monkeypatch):
    monkeypatch.setitem(sys.modules, extra, None)
    with pytest.raises(ImportError, match=rf'pip install "\.\[{extra}\]"'):
        getattr(rl, f"{extra}_env")(DURAK)
