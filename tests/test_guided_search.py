"""Search that is led by an evaluator, and recorded self-play."""

import pickle
import random

import numpy as np
import pytest

import cardcore as cc
from cardcore import bots, rl
from tables import EVERY_INFO, play_one, positions

DURAK = cc.game("durak")
HEARTS = cc.game("hearts", passing="none")


def idle(observations, legal):
    return legal, np.zeros(len(legal))


class Spy:
    def __init__(self):
        self.calls = []

    def __call__(self, observations, legal):
        self.calls.append((observations, legal))
        return idle(observations, legal)


def after(game, moves, seed=1):
    """The first position with a real choice, once so many moves are made."""
    state, rng = game.deal(seed), random.Random(seed)
    while len(state.history) < moves or len(state.legal_moves()) < 3:
        play_one(state, rng)
    return state.view(state.turn)


def guided(evaluator, simulations=600, **settings):
    return bots.ISMCTS(simulations, **{"seed": 1, "evaluator": evaluator, "batch": 32} | settings)


def test_it_follows_good_priors():
    view = after(DURAK, 0)
    for move in view.legal_moves():

        def keen(observations, legal, move=move):
            priors = np.ones(legal.shape)
            priors[:, move.id] = 30
            return priors, np.zeros(len(legal))

        analysis = guided(keen).analyse(view)
        assert analysis.best == move
        assert analysis.moves[0].visits == pytest.approx(600 * 30 / 35, abs=10)


@pytest.mark.parametrize("for_all", [False, True])
def test_it_follows_good_values_against_the_priors(for_all):
    view, played = after(DURAK, 0), rl.planes(DURAK)["played"]
    order = rl.planes(DURAK)["recency"]
    for move in view.legal_moves():
        column = list(DURAK.deck).index(move.card)

        def judge(observations, legal, move=move, column=column):
            """Whoever made that card the first lead wins."""
            recency = order.of(observations)
            is_first = np.where(recency > 0, recency, 2).argmin(axis=1) == column
            by_whom = played.of(observations)[:, :, column]
            own = is_first * (by_whom[:, 0] - by_whom[:, 1])
            priors = np.ones(legal.shape)
            priors[:, move.id] = 0.3
            return priors, np.stack([own, -own], axis=1) if for_all else own

        analysis = guided(judge).analyse(view)
        assert analysis.best == move
        assert analysis.moves[0].value > 0.9


@pytest.mark.parametrize("name", ["hearts", "bridge"])
def test_values_reach_the_right_seats(name):
    game = HEARTS if name == "hearts" else cc.game("bridge", contract="3NT", declarer="E")
    view, dealer = after(game, 8), rl.planes(game)["dealer"]
    worth = np.array([3.0, -3, 3, -3] if name == "bridge" else [1.0, 2, 3, -6])

    def judge(observations, legal):
        seats = (3 - dealer.of(observations).argmax(axis=1)[:, None] + np.arange(4)) % 4
        return legal, worth[seats[:, 0]] if name == "bridge" else worth[seats]

    moves = guided(judge, 200).analyse(view).moves
    assert [entry.value for entry in moves] == pytest.approx([worth[view.seat]] * len(moves))


def test_it_finds_a_forced_win_with_no_help():
    state = DURAK.deal(hands=["AC 6D", "7D 7C"], stock="", trump="S", first=0)
    analysis = guided(idle).analyse(state.view(0))
    assert (str(analysis.best), analysis.moves[0].value) == ("AC", pytest.approx(1, abs=0.2))


def test_leaves_come_in_batches_that_the_evaluator_may_keep():
    spy, view = Spy(), after(HEARTS, 4)
    analysis = guided(spy, 2048, batch=256).analyse(view)
    assert analysis.simulations == sum(entry.visits for entry in analysis.moves) == 2048
    assert [len(legal) for _, legal in spy.calls] == [1] + [256] * 8
    (root, legal), (leaves, masks) = spy.calls[:2]
    assert (root == view.tensor()).all()
    assert np.flatnonzero(legal).tolist() == [move.id for move in view.legal_moves()]
    assert (leaves.dtype, leaves.shape) == (np.float32, (256, *HEARTS.tensor_shape))
    assert (masks.dtype, masks.shape) == (np.bool_, (256, 52))


def test_a_leaf_is_the_tensor_that_its_own_seat_would_have():
    game = cc.game("durak", max_moves=11)
    state = game.deal(hands=["6C 7D 9H", "8C 9D"], stock="TC JC", first=0)
    state.play_all(["6C", "pass", "take", "pass"])
    spy, view = Spy(), state.view(0)
    guided(spy, 200).analyse(view)
    worlds = {str(world.hands): world for world in map(view.sample, range(20))}
    true, states = set(), list(worlds.values())
    while states:
        state = states.pop()
        true.add(state.view(state.turn).tensor().tobytes())
        for move in state.legal_moves():
            states.append(state.copy())
            states[-1].play(move)
    leaves = {row.tobytes() for observations, _ in spy.calls for row in observations}
    assert len(leaves) > 5
    assert leaves <= true


@pytest.mark.parametrize("info", EVERY_INFO, ids=lambda info: info.id)
def test_it_plays_every_game_and_never_peeks(info):
    game = cc.game(info.id)
    for state in positions(game, 1, share=0.06):
        for seat in state.actors[-1:]:
            view, spies = state.view(seat), [Spy(), Spy()]
            twin = view.sample(seed=1).view(seat)
            assert guided(spies[0], 12).analyse(view) == guided(spies[1], 12).analyse(twin)
            assert pickle.dumps(spies[0].calls) == pickle.dumps(spies[1].calls)
            assert guided(idle, 4).choose(view) in view.legal_moves()


def test_it_keeps_to_its_time_and_pickles_and_meets_others_in_the_arena():
    timed = bots.ISMCTS(seconds=0.01, evaluator=idle).analyse(after(HEARTS, 4))
    assert timed.simulations == sum(entry.visits for entry in timed.moves)
    bot = pickle.loads(pickle.dumps(bots.ISMCTS(8, evaluator=idle)))
    once, again = (cc.arena(DURAK, bot, bots.Random(), deals=8, seed=1) for _ in range(2))
    assert (once.mean, once.interval) == (again.mean, again.interval)


@pytest.mark.parametrize("error", [ZeroDivisionError("mine"), KeyboardInterrupt()], ids=type)
def test_an_exception_comes_out_as_itself(error):
    def failing(observations, legal):
        if len(legal) > 1:
            raise error
        return idle(observations, legal)

    with pytest.raises(type(error)) as caught:
        guided(failing).choose(after(DURAK, 0))
    assert caught.value is error


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda legal, zeros: None, r"returns \(priors, values\)"),
        (lambda legal, zeros: (zeros, legal), "priors must be numbers of shape"),
        (lambda legal, zeros: (legal, 0.0), "values must be numbers of shape"),
        (lambda legal, zeros: (legal, ["win"]), "values must be numbers of shape"),
        (lambda legal, zeros: (legal - 2.0, zeros), "softmax"),
        (lambda legal, zeros: (legal * np.nan, zeros), "priors must be finite"),
        (lambda legal, zeros: (legal * 1e300, zeros), "priors must be finite"),
        (lambda legal, zeros: (legal, zeros + np.nan), "values must be finite"),
        (lambda legal, zeros: (legal, zeros - np.inf), "values must be finite"),
    ],
)
def test_a_bad_answer_is_named(answer, cause):
    with pytest.raises(cc.OptionError, match=cause):
        guided(lambda _, legal: answer(legal, np.zeros(len(legal)))).choose(after(DURAK, 0))


def test_priors_of_illegal_moves_are_not_read_and_all_zeros_are_equal():
    view = after(DURAK, 0)
    odd = guided(lambda _, legal: (np.where(legal, 0, np.nan), np.zeros((len(legal), 1))))
    assert odd.analyse(view) == guided(idle).analyse(view)


def test_bad_settings_are_named():
    for settings in ({"evaluator": 3}, {"batch": 0}, {"batch": 10**9}, {"simulations": 0}):
        with pytest.raises(cc.OptionError, match=next(iter(settings))):
            bots.ISMCTS(**{"evaluator": idle} | settings)
    with pytest.raises(cc.OptionError, match="takes a View"):
        guided(idle).choose(DURAK.deal())
    with pytest.raises(cc.CardcoreError, match="no move to choose"):
        guided(idle).choose(DURAK.deal(first=0).view(1))
    for settings in ({"bot": bots.Random()}, {"deals": 0}, {"temperature": -1}, {"noise": 2}):
        with pytest.raises(cc.OptionError, match=next(iter(settings))):
            rl.self_play(DURAK, **{"bot": guided(idle)} | settings)


@pytest.mark.parametrize("bot", [bots.ISMCTS(16), bots.ISMCTS(16, evaluator=idle, batch=3)])
def test_self_play_records_each_choice_with_its_seats_outcome(bot):
    record = rl.self_play(HEARTS, bot, deals=5, seed=1)
    rows = np.arange(len(record))
    assert (record.visits.sum(axis=1) == 16).all()
    assert not record.visits[~record.legal].any()
    assert record.visits[rows, record.action].all()
    assert (record.legal.sum(axis=1) > 1).all()
    assert (rl.planes(HEARTS)["hands"].of(record.observation)[:, 0][record.legal] == 1).all()
    assert (np.unique(record.deal).tolist(), np.diff(record.deal).min()) == ([0, 1, 2, 3, 4], 0)
    taken = rl.planes(HEARTS)["penalties"].of(record.observation)
    taken = np.rint(10 * taken / (1 - taken))
    # No one ends with fewer points than he has now, unless he shoots the moon.
    assert ((6.5 - record.outcome >= taken) | (record.outcome == 19.5)).all()
    assert (record.outcome.sum(axis=1) == 0).all()
    assert record.outcome.any(axis=1).all()
    again = rl.self_play(HEARTS, bot, deals=5, seed=1)
    assert pickle.dumps(again) == pickle.dumps(record)


def test_self_play_fills_batches_from_many_deals_and_explores_by_its_settings():
    spy, game = Spy(), cc.game("joker", players=2, cards=3)
    calm = rl.self_play(game, guided(spy, 24, batch=256), 64, seed=1, temperature=0, noise=0)
    assert [len(legal) for _, legal in spy.calls[:2]] == [64, 256]
    assert (calm.visits[np.arange(len(calm)), calm.action] == calm.visits.max(axis=1)).all()
    noisy = rl.self_play(game, guided(idle, 24, batch=256), 64, seed=1, noise=1)
    assert (noisy.visits[np.arange(len(noisy)), noisy.action] < noisy.visits.max(axis=1)).any()
    first_bids = [np.unique(record.deal, return_index=True)[1] for record in (calm, noisy)]
    assert calm.visits[first_bids[0]].max() < 12 < noisy.visits[first_bids[1]].max()


def test_self_play_with_nothing_to_choose_is_empty():
    record = rl.self_play(cc.game("fofany"), guided(idle), deals=2)
    assert (len(record), record.outcome.shape) == (0, (0, 4))


def test_the_fallback_for_old_processors_gives_the_same_search(monkeypatch):
    view = after(DURAK, 6)
    usual = guided(idle, 200).analyse(view)
    monkeypatch.setenv("CARDCORE_CPU", "baseline")
    assert guided(idle, 200).analyse(view) == usual
