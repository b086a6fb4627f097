"""Steps with observations and masks on one thread, beside three peers; guided search."""

import functools
import random

import numpy as np
import pyspiel
import pytest
from open_spiel.python.observation import make_observation

import cardcore as cc
import peer
from cardcore import bots, rl

ENVS, STEPS = 4096, 64


def vector_steps(name, dtype):
    """Random moves are chosen beforehand. Each step returns new arrays, and deals restart."""
    env = rl.VectorEnv(cc.game(name), ENVS, threads=1, dtype=dtype)
    rng = np.random.default_rng(0)
    step, script = env.reset(seed=0), []
    for _ in range(STEPS):
        script.append((step.legal * (1 + rng.random(step.legal.shape))).argmax(axis=1))
        step = env.step(script[-1])

    def play():
        env.reset(seed=0)
        for actions in script:
            env.step(actions)

    return play, ENVS * STEPS


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_bridge_steps(take_turns):
    rlcard = pytest.importorskip("rlcard")
    env, steps = rlcard.make("bridge", config={"seed": 0}), 5000

    def play():
        rng, (state, _) = random.Random(0), env.reset()
        for _ in range(steps):
            state, _ = env.step(rng.choice(list(state["legal_actions"])))
            if env.is_over():
                state, _ = env.reset()

    take_turns(
        {
            "bridge steps": vector_steps("bridge", "float32"),
            "bridge int8 steps": vector_steps("bridge", "int8"),
            "peer bridge steps": (play, steps),
        }
    )


def test_bridge_bidding_of_pgx(take_turns, tmp_path, monkeypatch):
    """It looks its tricks up in a table that it would download. Here the table has random deals
    and no tricks, which changes only the rewards. Its dealing and compiling are not timed."""
    monkeypatch.setenv("JAX_PLATFORMS", "cpu")
    monkeypatch.setenv("PJRT_NPROC", "1")
    jax, bidding = pytest.importorskip("jax"), pytest.importorskip("pgx.bridge_bidding")
    rng, steps = np.random.default_rng(0), 8
    owners = rng.permuted(np.tile(np.arange(52) % 4, (64, 1)), axis=1)
    deals = owners.reshape(-1, 4, 13) @ 4 ** np.arange(13)
    np.save(tmp_path / "table.npy", np.int32([deals, 0 * deals]))
    env = bidding.BridgeBidding(str(tmp_path / "table.npy"))
    step = jax.jit(jax.vmap(env.step))
    state = start = jax.jit(jax.vmap(env.init))(jax.random.split(jax.random.key(0), ENVS))
    script = []
    for _ in range(steps):
        legal = np.asarray(state.legal_action_mask)
        script.append(jax.numpy.asarray((legal * (1 + rng.random(legal.shape))).argmax(axis=1)))
        state = step(state, script[-1])

    def play():
        jax.block_until_ready(functools.reduce(step, script, start))

    take_turns(
        {"steps beside pgx": vector_steps("bridge", "int8"), "pgx steps": (play, ENVS * steps)}
    )


def test_hearts_steps(take_turns):
    """The peer's dealing is not timed."""
    game, deals = cc.game("hearts"), 300
    theirs = peer.load(game)
    observation = make_observation(theirs, pyspiel.IIGObservationType(perfect_recall=True))
    fractions = [random.Random(move).random() for move in range(64)]

    def deal():
        return [peer.mirror(theirs, game.deal(seed)) for seed in range(deals)]

    def play(states):
        for state in states:
            for fraction in fractions:
                observation.set_from(state, state.current_player())
                legal = state.legal_actions()
                state.apply_action(legal[int(fraction * len(legal))])

    take_turns(
        {
            "hearts steps": vector_steps("hearts", "float32"),
            "hearts int8 steps": vector_steps("hearts", "int8"),
            "peer hearts steps": (play, 64 * deals, deal),
        }
    )


def idle(observations, legal):
    return legal, np.zeros(len(legal), np.float32)


@pytest.mark.parametrize("name", ["hearts", "durak"])
@pytest.mark.parametrize("way", ["plain", "guided"])
def test_guided_search(rate, name, way):
    """From the choices of a deal's first half. Plain search has the faster of its two rollouts."""
    state, player, views = cc.game(name).deal(1), bots.Heuristic(seed=1), []
    for _ in range(32):
        views.append(state.view(state.turn))
        state.play(player.choose(views[-1]))
    views = [view for view in views if len(view.legal_moves()) > 1][::3]
    rollout = "random" if name == "hearts" else "heuristic"
    bot = bots.ISMCTS(10_000, seed=1, rollout=rollout, evaluator=idle if way == "guided" else None)

    def search():
        for view in views:
            bot.analyse(view)

    rate(search, {f"{way} {name}": 10_000 * len(views)}, rounds=5)
