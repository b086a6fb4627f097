"""Networks as bots and in searches, and Python policies that are asked in batches."""

import pickle
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest

import cardcore as cc
from apart import run_apart
from cardcore import bots, rl
from contestants import FirstMove
from crazy_eights import CrazyEights
from networks import NumpyBot, forward, random_layers, random_network
from tables import EVERY_INFO, every_game

DURAK, HEARTS = cc.game("durak"), cc.game("hearts")
NETWORK = random_network(DURAK)
OPENING = DURAK.deal(hands=["6C 7D 8H", "9C TD JH"], trump="S", first=0).view(0)


def results(runs):
    return runs.scores.tolist(), runs.payoffs.tolist(), runs.lengths.tolist(), runs.endings


def three_ways(game):
    """One network: in Rust, as a batched function, and as a bot that reads views."""
    layers = random_layers(game, values=True)
    function = bots.Policy(lambda observations, _: forward(layers, observations))
    return bots.Policy(rl.Network(game, layers)), function, NumpyBot(layers)


def check_the_three_ways(game):
    native, function, by_views = ways = three_ways(game)
    played = [results(cc.simulate(game, 2, bot, seed=1)) for bot in ways]
    assert played[0] == played[1] == played[2]

    state = game.deal(1)
    state.run(native)
    replayed = game.deal(1)
    for seat, move in state.history:
        view = replayed.view(seat)
        assert move == by_views.choose(view) == native.choose(view) == function.choose(view)
        replayed.play(move, seat)

    if game.options.get("declarer") == "S":
        return  # Seat 0 is dummy.
    env = rl.VectorEnv(game, 1, seed=1, opponents=native)
    env.reset()
    state = env.state(0)
    while not state.is_over:
        assert env.state(0) == state
        move = state.legal_moves()[0]
        step = env.step([move.id])
        state.play(move)
        while state.turn:
            state.play(by_views.choose(state.view(state.turn)))
    assert step.done[0]


@every_game
def test_a_network_makes_the_same_moves_in_rust_as_in_numpy(game):
    check_the_three_ways(cc.game(game.id, **game.options | {"max_moves": 120}))


def test_and_in_a_game_of_your_own():
    check_the_three_ways(cc.game(CrazyEights, players=3, max_moves=60))


@pytest.mark.parametrize("name", ["hearts", "joker", "kings", "bridge", "spades", "durak", "goat"])
def test_and_through_a_match(name):
    match = cc.match(name, deals=3)
    played = [results(cc.simulate(match, 2, bot, seed=1)) for bot in three_ways(match.game)]
    assert played[0] == played[1] == played[2]


def fixed_outputs(game, logits, values=()):
    bias = np.append(np.zeros(game.num_moves), values)
    for move, logit in logits.items():
        bias[game.move(move).id] = logit
    return rl.Network(game, [(np.zeros((*game.tensor_shape, len(bias))), bias)])


@pytest.mark.parametrize("is_native", [True, False])
def test_moves_are_drawn_from_the_softmax_over_the_temperature(is_native):
    network = fixed_outputs(DURAK, {"6C": 0, "7D": 2 * np.log(2), "8H": 2 * np.log(5), "AS": 50})
    policy = network if is_native else lambda observations, _: network(observations)
    drawn = Counter(str(bots.Policy(policy, 2, seed).choose(OPENING)) for seed in range(800))
    assert [drawn["6C"], drawn["7D"], drawn["8H"]] == pytest.approx([100, 200, 500], abs=45)
    assert str(bots.Policy(policy).choose(OPENING)) == "8H"
    assert str(bots.Policy(policy).choose(OPENING, among=["6C", "7D"])) == "7D"
    runs = cc.simulate(DURAK.deal(1), 40, bots.Policy(policy, 2, seed=1), seed=1)
    assert len(set(runs.lengths)) > 5


class Counted:
    """The network as a function, which notes the size of each call."""

    def __init__(self):
        self.sizes = []

    def __call__(self, observations, legal):
        assert (legal.sum(axis=1) > 1).all()
        self.sizes.append(len(observations))
        return NETWORK(observations)


CONTESTS = {
    "simulate": lambda game, bot: results(cc.simulate(game, 300, [bot, bots.Heuristic()], seed=1)),
    "arena": lambda game, bot: cc.arena(game, bot, bots.Heuristic(), 300, seed=1),
    "tournament": lambda game, bot: cc.tournament(
        game, {"ours": bot, "club": bots.Heuristic()}, 300, seed=1
    ).to_dict(),
}


@pytest.mark.parametrize("contest", CONTESTS)
@pytest.mark.parametrize("game", [DURAK, cc.match("durak", deals=1)], ids=["deals", "matches"])
def test_a_function_is_asked_for_hundreds_of_positions_at_once(contest, game):
    function = Counted()
    by_function = CONTESTS[contest](game, bots.Policy(function))
    assert by_function == CONTESTS[contest](game, bots.Policy(NETWORK))
    assert max(function.sizes) > 200
    assert np.mean(function.sizes) > 50


class FirstMoves(FirstMove):
    def __init__(self, answer=None):
        self.answer, self.most = answer, 0

    def choose_many(self, views):
        self.most = max(self.most, len(views))
        return self.answer(views) if self.answer else map(self.choose, views)


def test_any_bot_may_take_batches_unless_another_at_the_table_does_not():
    together, apart = FirstMoves(), FirstMoves()
    plain = results(cc.simulate(DURAK, 20, FirstMove(), seed=1))
    assert results(cc.simulate(DURAK, 20, together, seed=1)) == plain
    assert results(cc.simulate(DURAK, 20, [apart, FirstMove()], seed=1)) == plain
    assert (together.most, apart.most) == (20, 1)


def test_a_subclass_of_policy_is_asked_by_its_own_choose():
    class Overruled(bots.Policy):
        choose = FirstMove.choose

    runs = [cc.simulate(DURAK, 5, bot, seed=1) for bot in (Overruled(NETWORK), FirstMove())]
    assert results(runs[0]) == results(runs[1])


@pytest.mark.parametrize(
    ("bot", "error", "words"),
    [
        (FirstMoves(lambda views: views[1:]), cc.OptionError, "must return 4 moves"),
        (FirstMoves(lambda _: None), cc.OptionError, "must return 4 moves"),
        (FirstMoves(lambda views: ["2C"] * len(views)), cc.IllegalMove, "chose badly"),
        (FirstMoves(lambda _: 1 / 0), ZeroDivisionError, "zero"),
        (bots.Policy(lambda _, legal: legal[:, 1:]), cc.OptionError, "logits .* shape"),
        (bots.Policy(lambda _, legal: legal * np.nan), cc.OptionError, "NaN"),
        (bots.Policy(lambda *_: None), cc.OptionError, "logits must be numbers"),
    ],
)
def test_a_bad_batch_is_an_error_and_a_tournament_names_the_bot(bot, error, words):
    with pytest.raises(error, match=words):
        cc.simulate(DURAK, 4, bot, seed=1)
    with pytest.raises(cc.BotError) as caught:
        cc.tournament(DURAK, {"bad": bot, "good": bots.Random()}, 4, seed=1)
    assert (caught.value.bot, caught.value.seat) == ("bad", caught.value.state.turn)


def test_minus_infinity_rules_a_move_out():
    def all_but_the_last(_, legal):
        return np.where(legal.cumsum(axis=1) == legal.sum(axis=1)[:, None], 0, -np.inf)

    chosen = {bots.Policy(all_but_the_last, 1, seed).choose(OPENING) for seed in range(20)}
    assert chosen == {OPENING.legal_moves()[-1]}


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: bots.Policy("durak.safetensors"), "rl.Network or a function"),
        (lambda: bots.Policy(NETWORK, -1), "temperature"),
        (lambda: bots.Policy(NETWORK, np.nan), "temperature"),
        (lambda: bots.ISMCTS(rollout=bots.Policy(print)), "rollout"),
        (lambda: bots.ISMCTS(evaluator=bots.Policy(NETWORK)), "evaluator"),
        (lambda: rl.VectorEnv(DURAK, 1, opponents=bots.Policy(print)), "no Python"),
    ],
)
def test_bad_settings_are_refused(make, words):
    with pytest.raises(cc.OptionError, match=words):
        make()


def visits(bot, view=OPENING):
    return {str(each.move): each.visits for each in bot.analyse(view).moves}


def test_a_search_follows_a_networks_priors():
    for favourite in ("6C", "8H"):
        network = fixed_outputs(DURAK, {favourite: 6}, values=[0, 0])
        assert visits(bots.ISMCTS(100, evaluator=network, seed=1))[favourite] > 80


def test_a_search_reads_the_values_clockwise_from_the_seat_to_move():
    """Seat 0 passes three cards in a row, so the first leaves are its own."""
    network = fixed_outputs(HEARTS, {}, values=[6, -1, -2, -3])
    analysis = bots.ISMCTS(8, evaluator=network, seed=1).analyse(HEARTS.deal(1).view(2))
    assert {each.value for each in analysis.moves if each.visits} == {6}


def no_values(_, legal):
    return legal, None


SEARCHES = {
    "evaluator": lambda network: {"evaluator": network},
    "function": lambda _: {"evaluator": no_values},
    "rollout": lambda network: {"rollout": network},
    "greedy rollout": lambda network: {"rollout": bots.Policy(network)},
    "both": lambda network: {"evaluator": network, "rollout": network},
}


@pytest.mark.parametrize("way", SEARCHES)
def test_without_values_the_leaves_are_played_out(way):
    bot = bots.ISMCTS(60, **SEARCHES[way](NETWORK))
    assert cc.arena(DURAK, bot, bots.Random(), 8, seed=1).win_rate > 0.7


def test_rollouts_are_the_networks_own_moves():
    """With a hand of eights against aces, the leader wins just if the other keeps taking."""
    view = DURAK.deal(hands=["6C 7D 8H 9C", "AC AD AH"], trump="S", first=0).view(0)

    def value(take):
        bot = bots.ISMCTS(4, rollout=fixed_outputs(DURAK, {"take": take}), seed=1)
        return {each.value for each in bot.analyse(view).moves}

    assert (value(50), value(-50)) == ({1}, {-1})


@pytest.mark.parametrize("rules", [*(info.id for info in EVERY_INFO), CrazyEights], ids=str)
def test_a_network_leads_a_search_in_every_game(rules):
    game = cc.game(rules, max_moves=80)
    state = game.deal(1)
    state.run([None] * game.players)
    if state.is_over:
        assert rules in ("drunkard", "giveaway"), "Only these have no choices."
        return
    view = state.view(state.turn)
    for values in (False, True):
        network = random_network(game, (4,), values=values)
        bot = bots.ISMCTS(6, evaluator=network, rollout=network, seed=1)
        assert bot.choose(view) in view.legal_moves()
    assert bots.ISMCTS(6, rollout=network, seed=1).choose(view) in view.legal_moves()


def test_self_play_takes_a_network():
    bot = bots.ISMCTS(8, evaluator=random_network(DURAK, values=True))
    one, other = (rl.self_play(DURAK, bot, 2, seed=1) for _ in range(2))
    assert len(one.visits) > 10
    assert (one.visits == other.visits).all()
    assert not one.visits[~one.legal].any()


NETWORK_BOTS = [
    lambda network: bots.Policy(network, 1),
    lambda network: bots.ISMCTS(2, evaluator=network),
    lambda network: bots.ISMCTS(2, rollout=network),
]


def test_bots_with_networks_pickle_and_play_alike_in_a_pool():
    with ProcessPoolExecutor(1) as pool:
        for make in NETWORK_BOTS:
            meeting = (DURAK, make(NETWORK), bots.Random(), 3)
            assert pickle.loads(pickle.dumps(make(NETWORK))) == make(NETWORK)
            assert cc.arena(*meeting, seed=1, executor=pool) == cc.arena(*meeting, seed=1)


@pytest.mark.parametrize("make", NETWORK_BOTS, ids=["policy", "evaluator", "rollout"])
def test_a_checkpoint_tells_one_networks_weights_from_anothers(make, tmp_path):
    def run(seed):
        bot = make(random_network(DURAK, seed=seed))
        return cc.arena(DURAK, bot, bots.Random(), 3, checkpoint=tmp_path / "run")

    assert run(0) == run(0)
    with pytest.raises(cc.OptionError, match="Network"):
        run(1)


EVERYTHING_SEEDED = """
    import hashlib
    import cardcore as cc
    from cardcore import bots, rl
    from networks import random_network

    def note(name, *things):
        data = [it.tobytes() if hasattr(it, "tobytes") else repr(it).encode() for it in things]
        print(name, hashlib.sha256(b"".join(data)).hexdigest())

    print(cc._core.cpu())
    for game in (cc.game("durak"), cc.game("hearts")):
        network = random_network(game, (70, 33), values=True)
        policy = bots.Policy(network, temperature=1)
        state = game.deal(1)
        view = state.view(state.turn)
        for start, bot in [(game, policy), (view, policy), (view, None), (state, bots.Heuristic())]:
            runs = cc.simulate(start, 70 if bot is policy else 1100, bot, seed=1, threads=THREADS)
            note("simulate", runs.payoffs, runs.lengths)
        note("arena", cc.arena(game, policy, bots.Heuristic(), 70, seed=1, threads=THREADS).mean)
        for dtype in ("float32", "float16", "int8"):
            env = rl.VectorEnv(game, 130, seed=1, threads=THREADS, opponents=policy, dtype=dtype)
            step = env.reset()
            for _ in range(6):
                step = env.step(step.legal.argmax(axis=1))
            note(dtype, *step, network(step.observation))
        for use in ("evaluator", "rollout"):
            found = bots.ISMCTS(100, threads=2, seed=1, **{use: network}).analyse(view)
            note(use, [(str(it.move), it.value, it.visits) for it in found.moves])
            runs = cc.simulate(game, 3, bots.ISMCTS(3, **{use: network}), seed=1, threads=THREADS)
            note(use, runs.payoffs, runs.lengths)
"""


def test_seeded_results_are_the_same_with_every_instruction_set_and_thread_count(monkeypatch):
    printed = []
    for cpu, threads in [("", 1), ("avx2", 2), ("baseline", 3)]:
        monkeypatch.setenv("CARDCORE_CPU", cpu)
        printed.append(run_apart(f"THREADS = {threads}", EVERYTHING_SEEDED).splitlines())
    best, avx2, baseline = printed
    assert best[1:] == avx2[1:] == baseline[1:]
    assert "avx512" not in avx2[0]
    assert baseline[0] == "baseline"
