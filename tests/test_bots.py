import copy
import json
import pickle

import pytest

import cardcore as cc
from cardcore import bots

EVERY_BOT = [
    bots.Random(seed=1),
    bots.Heuristic(seed=1),
    bots.ISMCTS(200, seed=1, threads=2, rollout="random"),
    bots.Expert(200, seed=1),
    *(bots.level(number, seed=1) for number in range(1, 6)),
]


@pytest.fixture
def view():
    state = cc.game("durak").deal(seed=3)
    return state.view(state.turn)


@pytest.mark.parametrize("threads", [1, 3])
def test_the_same_seed_and_view_give_the_same_analysis(view, threads):
    bot = bots.ISMCTS(1001, seed=1, threads=threads)
    first = bot.analyse(view)
    assert first == bot.analyse(view) == bots.ISMCTS(1001, seed=1, threads=threads).analyse(view)
    assert first != bots.ISMCTS(1001, seed=2, threads=threads).analyse(view)
    assert first.simulations == sum(entry.visits for entry in first.moves) == 1001


def test_choose_is_the_best_of_analyse(view):
    for seed in range(30):
        bot = bots.ISMCTS(20, seed=seed)
        assert bot.choose(view) == bot.analyse(view).best


def test_an_analysis_lists_every_move_best_first_and_prints(view):
    analysis = bots.ISMCTS(3, seed=1).analyse(view)
    assert {entry.move for entry in analysis.moves} == set(view.legal_moves())
    assert [entry.visits for entry in analysis.moves] == [1, 1, 1, 0, 0, 0]
    assert str(analysis).splitlines()[1].startswith(str(analysis.best))
    assert json.loads(json.dumps(analysis.to_dict()))["best"] == str(analysis.best)
    assert pickle.loads(pickle.dumps(analysis)) == analysis


def test_a_value_is_the_payoff_of_the_seat_that_asks():
    state = cc.game("hearts").deal(hands=["AS", "QS", "2H", "3D"])
    assert bots.ISMCTS(10).analyse(state.view(0)).moves[0].value == 14 / 4 - 14


def test_the_first_limit_reached_ends_a_search(view):
    assert bots.ISMCTS(50, seconds=1000).analyse(view).simulations == 50
    assert 0 < bots.ISMCTS(10**9, seconds=1e-9).analyse(view).simulations < 10**5
    assert bots.Expert(seconds=0.01).analyse(view).seconds >= 0.01
    assert bots.ISMCTS().analyse(view).simulations == 10_000
    assert bots.ISMCTS(2, threads=8).analyse(view).simulations == 2


def test_a_seeded_random_bot_varies_with_the_view_and_an_unseeded_one_by_itself(view):
    assert len({bots.Random().choose(view) for _ in range(200)}) == 6
    states = [cc.game("hearts").deal(seed) for seed in range(300)]
    places = {s.legal_moves().index(bots.Random(seed=1).choose(s.view(0))) for s in states}
    assert places == set(range(13))


@pytest.mark.parametrize("bot", EVERY_BOT, ids=repr)
def test_bots_pickle_and_copy(bot, view):
    for twin in (pickle.loads(pickle.dumps(bot)), copy.deepcopy(bot)):
        assert twin == bot
        assert twin.choose(view) == bot.choose(view)


@pytest.mark.parametrize("bot", EVERY_BOT[:3], ids=repr)
def test_a_bot_says_why_it_has_no_move(bot):
    state = cc.game("durak").deal(hands=["7C", "8C"], trump="S", first=0)
    for given, cause in [
        (state, "View"),
        (state.view(1), "seat 0's turn"),
        (state.view(None), "spectator"),
    ]:
        with pytest.raises(cc.CardcoreError, match=cause):
            bot.choose(given)
    state.play_all(["7C", "8C"])
    with pytest.raises(cc.CardcoreError, match="over"):
        bot.choose(state.view(0))


@pytest.mark.parametrize("name", ["durak", "hearts", "joker", "goat", "kings", "socks"])
def test_search_learns_enough_from_random_rollouts_to_beat_random_play(name):
    searcher = bots.ISMCTS(60, rollout="random")
    assert cc.arena(cc.game(name), searcher, bots.Random(), 30, seed=1).interval[0] > 0


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("name", "deals"),
    [
        ("durak", 150),
        ("hearts", 400),
        ("joker", 100),
        ("goat", 150),
        ("kings", 100),
        ("socks", 200),
        ("flocked", 100),
        ("king", 100),
        ("millers", 10),
        ("chukhny", 30),
    ],
)
def test_search_beats_the_heuristic(name, deals):
    result = cc.arena(cc.game(name), bots.ISMCTS(400), bots.Heuristic(), deals, seed=1)
    assert result.interval[0] > 0


def test_search_beats_the_heuristic_where_that_shows_soonest():
    result = cc.arena(cc.game("chukhny"), bots.ISMCTS(200), bots.Heuristic(), 30, seed=1)
    assert result.interval[0] > 0
