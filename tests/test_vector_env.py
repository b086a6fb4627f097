"""The vector environment plays the same deals as states do."""

import numpy as np
import pytest

import cardcore as cc
from cardcore import bots, rl
from tables import every_game

DURAK = cc.game("durak")


def any_legal(step, rng):
    return (step.legal * (1 + rng.random(step.legal.shape, np.float32))).argmax(axis=1)


def run(env, steps, seed=0):
    rng, taken = np.random.default_rng(seed), [env.reset()]
    for _ in range(steps):
        taken.append(env.step(any_legal(taken[-1], rng)))
    return [np.stack(column) for column in zip(*taken, strict=True)]


def same(ours, theirs):
    return all(np.array_equal(a, b) for a, b in zip(ours, theirs, strict=True))


def check_row(step, row, state):
    view = state.view(state.turn)
    assert step.seat[row] == state.turn
    assert (step.observation[row] == view.tensor()).all()
    assert np.flatnonzero(step.legal[row]).tolist() == [move.id for move in view.legal_moves()]


@every_game
def test_every_step_is_what_the_state_would_give(game, effort):
    """The environment holds the true deal, so this is also what shows that it does not peek."""
    env, rng = rl.VectorEnv(game, round(10 * effort), seed=1), np.random.default_rng(1)
    step = env.reset()
    states = [env.state(row) for row in range(env.num_envs)]
    for moves in range(160):
        if game.players == 1 and moves != 150:
            step.legal[:, game.move("resign").id] = step.legal.sum(axis=1) == 1
        actions = any_legal(step, rng)
        step = env.step(actions)
        for row, state in enumerate(states):
            state.play(actions[row])
            assert step.done[row] == state.is_over
            assert step.truncated[row] == (state.ending == "move limit")
            assert (step.reward[row] == np.float32(state.payoffs)).all()
            if state.is_over:
                states[row] = env.state(row)
                assert states[row].history == []
            check_row(step, row, states[row])


def test_the_move_limit_is_told_from_an_ending():
    *_, reward, done, truncated = run(
        rl.VectorEnv(cc.game("durak", max_moves=110), 32, seed=1), 230
    )
    assert 0 < truncated.sum() < done.sum()
    assert done[truncated].all()
    assert not reward[truncated | ~done].any()
    assert reward[done & ~truncated].any()


@pytest.mark.parametrize("opponents", [None, bots.Random(), bots.Heuristic()], ids=repr)
def test_a_seed_fixes_everything_whatever_the_threads(opponents):
    game = cc.game("three_leaves")
    one, two, other = (
        run(rl.VectorEnv(game, 700, seed=seed, threads=threads, opponents=opponents), 12)
        for seed, threads in [(1, 1), (1, 2), (2, 1)]
    )
    assert same(one, two)
    assert not same(one, other)
    assert len(np.unique(one[0][0], axis=0)) > 690


def test_a_reset_deals_anew_unless_it_has_the_seed():
    env = rl.VectorEnv(cc.game("durak", transfer=True), 4, seed=5)
    first = env.reset()
    assert not same(first, env.reset())
    assert same(first, env.reset(seed=5))
    assert env.state(0).game.options["transfer"]
    assert (rl.VectorEnv(env.game, 2, seed=5).reset().observation == first.observation[:2]).all()
    assert not same(rl.VectorEnv(DURAK, 4).reset(), rl.VectorEnv(DURAK, 4).reset())


def test_opponents_play_the_other_seats_as_well_as_they_do_elsewhere():
    def paid(opponent, envs):
        env = rl.VectorEnv(DURAK, envs, seed=1, threads=2, opponents=opponent, seat=1)
        _, _, seat, reward, done, _ = run(env, 120)
        assert (seat == 1).all()
        return reward[done][:, 1].mean()

    assert abs(paid(bots.Random(), 100)) < 0.3
    assert paid(bots.Heuristic(), 20) < -0.7
    assert paid(bots.ISMCTS(50), 5) < -0.7


def test_with_opponents_the_dealer_varies_and_observations_stay_true():
    game, bot = cc.game("hearts"), bots.Heuristic()
    env = rl.VectorEnv(game, 40, seed=1, opponents=[None, bot, None, bots.ISMCTS(5)])
    step, rng = env.reset(), np.random.default_rng(0)
    assert {env.state(row).view(0).to_dict()["dealer"] for row in range(40)} == {0, 1, 2, 3}
    for row in range(40):
        step = env.step(any_legal(step, rng))
        assert set(step.seat) <= {0, 2}
        check_row(step, row, env.state(row))


def test_a_seat_that_never_moves_is_refused():
    game = cc.game("bridge", contract="3NT", declarer="S")
    with pytest.raises(cc.OptionError, match="no move in 1000 deals"):
        rl.VectorEnv(game, 1, opponents=bots.Random(), seat=0).reset()


@pytest.mark.parametrize("bad", [-5, 9999, 2**40, "unplayable"])
def test_one_illegal_action_refuses_the_step_and_changes_nothing(bad):
    env, twin = rl.VectorEnv(DURAK, 8, seed=1), rl.VectorEnv(DURAK, 8, seed=1)
    step, before = env.reset(), twin.reset()
    good = step.legal.argmax(axis=1)
    actions = good.copy()
    actions[6] = step.legal[6].argmin() if bad == "unplayable" else bad
    with pytest.raises(cc.IllegalMove, match="environment 6"):
        env.step(actions, out=step)
    assert same(step, before)
    assert same(env.step(good), twin.step(good))


def test_results_are_new_arrays_or_go_into_the_callers():
    env, twin = rl.VectorEnv(DURAK, 8, seed=1), rl.VectorEnv(DURAK, 8, seed=1)
    first = twin.reset()
    rollout = [np.ones((2, *column.shape), column.dtype) for column in first]
    rows = [rl.Step(*(column[time] for column in rollout)) for time in range(2)]
    assert env.reset(out=rows[0]) is rows[0]
    actions = first.legal.argmax(axis=1)
    env.step(np.repeat(actions, 2).astype(">u2")[::2], out=rows[1])
    assert same([column[1] for column in rollout], twin.step(actions.tolist()))
    assert same([column[0] for column in rollout], first)


# numpy 1.23 warns of a ragged list, where later ones raise.
@pytest.mark.filterwarnings("ignore:Creating an ndarray from ragged")
def test_bad_arguments_are_named():
    env = rl.VectorEnv(DURAK, 2, seed=1)
    with pytest.raises(cc.CardcoreError, match=r"reset\(\) first"):
        env.step([0, 0])
    step = env.reset()
    good, frozen = step.legal.argmax(axis=1), step.seat.copy()
    frozen.flags.writeable = False
    for actions in ([1], [1.0, 2.0], [True, False], "AS", None, [[1], [1, 2]], good[:, None]):
        with pytest.raises(cc.OptionError, match="actions must be 2 whole numbers"):
            env.step(actions)
    for change, cause in [
        ({"observation": np.asfortranarray(step.observation)}, "out.observation"),
        ({"legal": step.legal.astype(np.int8)}, "out.legal"),
        ({"seat": frozen}, "out.seat"),
        ({"reward": step.reward[:1]}, "out.reward"),
        ({"done": step.truncated}, "overlap"),
    ]:
        with pytest.raises(cc.OptionError, match=cause):
            env.step(good, out=step._replace(**change))
    assert env.state(0).history == []
    for settings, cause in [
        ({"num_envs": 0}, "num_envs"),
        ({"num_envs": 10**9}, "num_envs"),
        ({"threads": 0}, "threads"),
        ({"seat": 1}, "needs opponents"),
        ({"opponents": bots.Random(), "seat": 2}, "seat must"),
        ({"opponents": [bots.Random()] * 2}, "None for yours"),
        ({"opponents": bots.ISMCTS(evaluator=print)}, "built-in"),
    ]:
        with pytest.raises(cc.OptionError, match=cause):
            rl.VectorEnv(DURAK, **settings)
    with pytest.raises(cc.OptionError, match="Expected a Game"):
        rl.VectorEnv("durak")


@every_game
def test_small_observations_are_numpys_conversion_of_float32(game):
    exact, half, small = (
        run(rl.VectorEnv(game, 3, seed=1, dtype=dtype), 60)
        for dtype in ("float32", np.float16, "int8")
    )
    assert (half[0].dtype, small[0].dtype) == (np.float16, np.int8)
    assert same(half, [exact[0].astype(np.float16), *exact[1:]])
    assert same(small, [np.rint(exact[0] * 127), *exact[1:]])


def follow(env, steps):
    """Checks each step against the environment's own state, and yields each episode's start."""
    step, rng = env.reset(), np.random.default_rng(1)
    state = None
    for _ in range(steps):
        if state is None or state.is_over:
            yield (state := env.state(0))
        check_row(step, 0, state)
        actions = any_legal(step, rng)
        step = env.step(actions)
        state.play(actions[0])
        assert step.done[0] == state.is_over
        assert (step.reward[0] == np.float32(state.payoffs)).all()


@every_game
def test_episodes_start_from_the_given_states_and_views(game):
    game = cc.game(game.id, **game.options | {"max_moves": 8})
    state, other = game.deal(1), game.deal(2)
    state.play(state.legal_moves()[0])
    view = other.view(other.turn)
    kinds = set()
    for start in follow(rl.VectorEnv(game, 1, seed=1, positions=[state, view]), 80):
        kinds.add(is_state := bool(start.history))
        assert start.zones == state.zones if is_state else start.view(view.seat) == view
    assert kinds == {True, False}


def test_a_view_is_sampled_anew_for_each_episode():
    env = rl.VectorEnv(DURAK, 8, seed=1, positions=[DURAK.deal(1).view(0)])
    env.reset()
    assert len({str(env.state(row).hands[1]) for row in range(8)}) == 8


@pytest.mark.parametrize("info", cc.games(), ids=lambda info: info.id)
def test_an_episode_of_a_match_runs_through_its_deals(info):
    match = cc.match(info.id, deals=2, max_moves=30, seed=1)
    env, rng = rl.VectorEnv(match, 1, seed=1), np.random.default_rng(1)
    step, ended = env.reset(), 0
    while not step.done[0]:
        assert not step.reward.any()
        state, actions = env.state(0), any_legal(step, rng)
        check_row(step, 0, state)
        step = env.step(actions)
        state.play(actions[0])
        ended += state.is_over
    assert ended == 2
    assert match.history == []


def test_an_episode_goes_on_from_a_matchs_totals_and_pays_its_winner():
    match = cc.match("hearts", deals=4, seed=1)
    while len(match.deals) < 3:
        match.play(match.legal_moves()[0])
    env = rl.VectorEnv(match, 2, seed=1)
    step, states = env.reset(), [env.state(0), env.state(1)]
    assert states[0].hands != states[1].hands
    assert states[0].view(0).context["totals"] == match.totals
    while not states[0].is_over:
        states[0].play((actions := step.legal.argmax(axis=1))[0])
        step = env.step(actions)
    assert step.done[0]
    assert step.reward[0].argmax() == np.add(match.totals, states[0].scores).argmin()
    assert step.reward[0].max() == 1


def test_matches_against_bots_do_not_depend_on_the_threads():
    match, settings = cc.match("durak", deals=2, max_moves=6), {"opponents": bots.Heuristic()}
    one, two = (run(rl.VectorEnv(match, 512, seed=1, threads=n, **settings), 8) for n in (1, 2))
    assert same(one, two)
    assert one[4].any()


def test_bad_starts_and_dtypes_are_refused():
    over, match = DURAK.deal(1), cc.match("durak", deals=1)
    over.run(bots.Random())
    for game, settings, words in [
        (DURAK, {"dtype": "float64"}, "'float16' or 'int8'"),
        (DURAK, {"positions": []}, "from 1 to"),
        (DURAK, {"positions": DURAK.deal(1)}, "list of states"),
        (DURAK, {"positions": [DURAK.deal(1), over]}, "Position 1 is over"),
        (DURAK, {"positions": [cc.game("durak", players=3).deal(1)]}, "does not fit"),
        (match, {"positions": [DURAK.deal(1)]}, "not both"),
        (cc.match("bridge", scoring="tour"), {}, "change seats"),
    ]:
        with pytest.raises(cc.OptionError, match=words):
            rl.VectorEnv(game, 1, **settings)
    match.run(bots.Random())
    with pytest.raises(cc.OptionError, match="match is over"):
        rl.VectorEnv(match, 1)
