"""Gymnasium's `make`, `make_vec`, specs and wrappers, from an id alone."""

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector as wrappers

import cardcore as cc
from apart import run_apart
from cardcore import bots, rl
from contestants import FirstMove
from networks import random_network

DURAK_ID, HEARTS_ID = "cardcore.rl:cardcore/durak-v0", "cardcore.rl:cardcore/hearts-v0"
DURAK = cc.game("durak")
NETWORK = random_network(DURAK)


def test_an_id_needs_no_import_and_the_rest_needs_no_gymnasium():
    script = f"import gymnasium; print(gymnasium.make({DURAK_ID!r}, players=3).unwrapped.game)"
    assert run_apart(script) == repr(cc.game("durak", players=3))
    run_apart("import sys; sys.modules['gymnasium'] = None; from cardcore.rl import VectorEnv")


@pytest.mark.parametrize("info", cc.games(), ids=lambda info: info.id)
def test_every_game_has_an_id_for_one_environment_and_for_many(info):
    one = gymnasium.make(f"cardcore/{info.id}-v0")
    check_env(one.unwrapped)
    many = gymnasium.make_vec(f"cardcore/{info.id}-v0", 3)
    assert many.single_observation_space == one.observation_space
    assert many.single_action_space == one.action_space
    _, infos = many.reset(seed=1)
    actions = many.action_space.sample(tuple(infos["action_mask"]))
    observations, *_, infos = many.step(actions)
    assert observations in many.observation_space
    assert "illegal_move" not in infos


def episode(env):
    env.reset(seed=1)
    while not env.unwrapped.deal.is_over:
        env.step(env.unwrapped.action_masks().argmax())
    return env.unwrapped.deal


def from_saved_spec(env):
    return EnvSpec.from_json(env.spec.to_json())


@pytest.mark.parametrize(
    "opponents",
    [
        None,
        "level:1",
        ["random", None],
        bots.Random(7),
        [bots.level(1, seed=3), None],
        bots.Expert(3),
        bots.Policy(NETWORK, 0.5),
        bots.ISMCTS(2, rollout=bots.Policy(NETWORK), evaluator=NETWORK),
    ],
    ids=lambda opponents: repr(opponents)[:20],
)
def test_a_spec_makes_the_same_environment_after_json(opponents):
    game = cc.game("durak", max_moves=50)
    direct = rl.gymnasium_env(game, opponents)
    played = episode(direct)
    assert played.game == game
    for env in (direct, gymnasium.make(DURAK_ID, max_moves=50, opponents=opponents)):
        assert episode(gymnasium.make(from_saved_spec(env))) == played


def test_text_names_a_bot_or_a_networks_file(tmp_path):
    NETWORK.save(path := tmp_path / "net.safetensors")
    policy = bots.Policy(NETWORK)
    for name, bot in [("level:1", bots.level(1)), (path, policy), (str(path), policy)]:
        env = gymnasium.make(DURAK_ID, opponents=name)
        assert episode(env) == episode(rl.gymnasium_env(DURAK, bot))
        assert from_saved_spec(env).kwargs["opponents"] == str(name)


def first_legal(infos):
    return infos["action_mask"].argmax(axis=1)


def test_a_vector_spec_makes_the_same_environment_after_json():
    settings = {"opponents": bots.Random(1), "autoreset_mode": AutoresetMode.SAME_STEP}
    env = gymnasium.make_vec(DURAK_ID, 5, transfer=True, dtype="int8", **settings)
    twin = gymnasium.make_vec(from_saved_spec(env))
    assert twin.metadata["autoreset_mode"] == AutoresetMode.SAME_STEP
    observations = twin.reset(seed=1)[0]
    assert (observations == env.reset(seed=1)[0]).all()
    assert (observations in twin.observation_space, observations.max()) == (True, 127)


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_each_row_is_its_deal_up_to_the_final_observation(mode):
    bot = bots.Policy(NETWORK)
    settings = {"opponents": bot, "seat": 1, "max_moves": 125}
    env = gymnasium.make_vec(DURAK_ID, 8, autoreset_mode=mode, **settings)
    deal, endings = env._env.state, set()
    _, infos = env.reset(seed=1)
    states = [deal(row) for row in range(8)]
    for _ in range(120):
        actions = first_legal(infos)
        observations, rewards, terminated, truncated, infos = env.step(actions)
        assert (env.action_masks() == infos["action_mask"]).all()
        for row, state in enumerate(states):
            if state.is_over:
                state = states[row] = deal(row)
                assert 1 not in [seat for seat, _ in state.history]
            else:
                state.play(actions[row])
                while state.turn == 0:
                    state.play(bot.choose(state.view(0)))
            is_cut = state.ending == "move limit"
            assert (terminated[row], truncated[row]) == (state.is_over and not is_cut, is_cut)
            assert rewards[row] == state.payoffs[1]
            endings.add(state.ending)
            if mode == "SameStep" and state.is_over:
                assert infos["_final_obs"][row]
                assert infos["_final_info"][row]
                assert (infos["final_obs"][row] == state.view(1).tensor()).all()
                state = states[row] = deal(row)
            assert (observations[row] == state.view(1).tensor()).all()
    assert endings >= {"played out", "move limit"}


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_an_illegal_action_costs_and_changes_nothing_and_a_hundred_truncate(mode):
    env, fair = (gymnasium.make_vec(HEARTS_ID, 3, autoreset_mode=mode) for _ in range(2))
    start, infos = env.reset(seed=1)
    fair.reset(seed=1)
    illegal = [infos["action_mask"][0].argmin(), -1]
    for count in range(1, 101):
        actions = [*illegal, first_legal(infos)[2]]
        observations, rewards, terminated, truncated, infos = env.step(actions)
        assert (observations[2] == fair.step(fair.action_masks().argmax(axis=1))[0][2]).all()
        assert (rewards[:2].tolist(), terminated[:2].any()) == ([-1, -1], False)
        assert truncated.tolist() == [count == 100, count == 100, False]
        assert infos["_illegal_move"].tolist() == [True, True, False]
        assert "hold" in infos["illegal_move"][0]
    last = observations[0] if mode == "NextStep" else infos["final_obs"][0]
    assert (last == start[0]).all()
    if mode == "NextStep":
        observations, rewards, *_, infos = env.step([*illegal, first_legal(infos)[2]])
        assert rewards[:2].tolist() == [0, 0]
    assert infos["action_mask"][0].sum() == 13
    assert (observations[0] != start[0]).any()


def test_with_no_illegal_reward_it_raises_and_nothing_changes():
    env, twin = (gymnasium.make_vec(DURAK_ID, 2, illegal_reward=None) for _ in range(2))
    actions = first_legal(env.reset(seed=1)[1])
    twin.reset(seed=1)
    with pytest.raises(cc.IllegalMove, match="environment 1"):
        env.step([actions[0], DURAK.move("take").id])
    assert (env.step(actions)[0] == twin.step(actions)[0]).all()


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_the_vector_wrappers_work(mode):
    env = counted = wrappers.RecordEpisodeStatistics(
        gymnasium.make_vec(HEARTS_ID, 4, autoreset_mode=mode)
    )
    if mode == "NextStep":
        env = wrappers.NormalizeReward(wrappers.NormalizeObservation(env))
        env = wrappers.DtypeObservation(wrappers.FlattenObservation(env), np.float64)
    env = wrappers.DictInfoToList(wrappers.ClipReward(env, -1, 1))
    _, infos = env.reset(seed=1)
    for _ in range(40):
        observations, *_, infos = env.step(np.array([it["action_mask"].argmax() for it in infos]))
        assert observations in env.observation_space
    env.close()
    assert list(counted.length_queue) == [16] * 8
    assert any(counted.return_queue)


def test_a_bot_in_python_needs_gymnasiums_own_vectors():
    with pytest.raises(cc.OptionError, match="vectorization_mode='sync'"):
        gymnasium.make_vec(DURAK_ID, 2, opponents=FirstMove())
    by_id = gymnasium.make_vec(DURAK_ID, 2, "sync", opponents=FirstMove())
    for env in (by_id, gymnasium.make_vec(rl.gymnasium_env(DURAK, FirstMove()).spec, 2)):
        assert env.reset(seed=1)[1]["action_mask"].shape == (2, DURAK.num_moves)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"opponents": "grandmaster"}, "Unknown bot"),
        ({"opponents": {"bot": "level", "number": 1}}, "no built-in bot"),
        ({"opponents": [None, None]}, "one agent"),
        ({"tranfser": True}, "transfer"),
        ({"autoreset_mode": AutoresetMode.DISABLED}, "autoreset_mode"),
        ({"render_mode": "rgb_array"}, "render_mode"),
    ],
)
def test_bad_keywords_are_refused(settings, words):
    for make in (gymnasium.make, gymnasium.make_vec):
        with pytest.raises(cc.OptionError, match=words):
            make(DURAK_ID, **settings)


def test_a_step_needs_a_reset_and_a_reset_is_of_all():
    env = gymnasium.make_vec(DURAK_ID, 2)
    with pytest.raises(cc.CardcoreError, match="reset"):
        env.step([0, 0])
    with pytest.raises(cc.OptionError, match="reset_mask"):
        env.reset(options={"reset_mask": np.array([True, False])})


def test_maskable_ppo_learns_from_an_id():
    reason = "sb3-contrib needs PyTorch, which is too large for the tests to install"
    sb3 = pytest.importorskip("sb3_contrib", reason=reason)
    from stable_baselines3.common.env_util import make_vec_env

    for env in (HEARTS_ID, make_vec_env(HEARTS_ID, 2)):
        model = sb3.MaskablePPO("MlpPolicy", env, n_steps=64, n_epochs=1, seed=0).learn(64)
        # An illegal action would make an episode longer.
        assert {episode["l"] for episode in model.ep_info_buffer} == {16}
