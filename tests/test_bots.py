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
    assert str(analysis).splitlines()[-2].split()[1:] == ["-", "0", "0.0%"]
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
        ("millers", 30),
        ("chukhny", 30),
    ],
)
def test_search_beats_the_heuristic(name, deals):
    result = cc.arena(cc.game(name), bots.ISMCTS(400), bots.Heuristic(), deals, seed=1)
    assert result.interval[0] > 0


def test_search_beats_the_heuristic_where_that_shows_soonest():
    result = cc.arena(cc.game("chukhny"), bots.ISMCTS(200), bots.Heuristic(), 30, seed=1)
    assert result.interval[0] > 0


@pytest.mark.parametrize(
    ("game", "deals"),
    [(cc.game("durak"), 40), (cc.game("durak", transfer=True), 40), (cc.game("hearts"), 40)],
    ids=repr,
)
def test_a_small_expert_beats_the_heuristic(game, deals):
    assert cc.arena(game, bots.Expert(10), bots.Heuristic(), deals, seed=1).interval[0] > 0


@pytest.mark.parametrize("name", ["durak", "hearts"])
@pytest.mark.parametrize("threads", [1, 2])
def test_an_expert_lists_every_move_and_chooses_the_first(name, threads):
    state, bot = cc.game(name).deal(seed=5), bots.Expert(60, threads=threads, seed=1)
    while not state.is_over:
        view = state.view(state.turn)
        analysis = bot.analyse(view)
        assert sorted(entry.move.id for entry in analysis.moves) == sorted(
            move.id for move in view.legal_moves()
        )
        assert 0 < analysis.simulations == sum(entry.visits for entry in analysis.moves) <= 60
        assert bot.choose(view) == analysis.best
        state.play(analysis.best)


def played_out(state, seat, bot):
    while not state.is_over:
        player = bot if state.turn == seat else bots.Heuristic()
        state.play(player.choose(state.view(state.turn)))
    return state.scores


def dealt(*hands, **options):
    return cc.game("hearts", passing="none", **options).deal(hands=list(hands))


STRONG = [
    "AH KH QH JH TH 9H AS KS QS AC KC AD 3D",
    "2C 3C 4C 5C 2H 3H 2S 3S 4S KD QD 4D 5D",
    "6C 7C 8C 4H 5H 5S 6S 7S 8S JD TD 6D 2D",
    "9C TC JC QC 6H 7H 8H 9S TS JS 9D 8D 7D",
]


def test_an_expert_shoots_the_moon():
    assert played_out(dealt(*STRONG), 0, bots.Expert(1000, seed=1)) == [0, 26, 26, 26]


def near_a_moon(**options):
    """Seat 0 has every point so far, and leads a heart that only seat 1 can take."""
    state = dealt(
        "AC KC QC JC AH KH QH JH 9H AD KD QD AS",
        "2C 3C 4C 5C 2H 3H 4H 5H TH 6H 2D 3D 2S",
        "6C 7C 7H 4D 5D 6D 7D QS KS JS TS 9S 8S",
        "8C 9C TC 8H 8D 9D TD JD 3S 4S 5S 6S 7S",
        **options,
    )
    for tricks in ("2C 6C 8C AC KC 3C 7C 9C QC 4C QS TC", "AH 2H 7H 8H KH 3H 4D 8D QH 4H 5D 9D"):
        state.play_all(tricks.split())
    state.play_all(["JH", "5H", "6D", "TD", "9H"])
    return state.view(1)


def test_an_expert_stops_a_moon_but_ducks_where_there_is_none():
    bot = bots.Expert(400, seed=1)
    assert str(bot.choose(near_a_moon())) == "TH"
    assert str(bot.choose(near_a_moon(moon="off"))) == "6H"


def test_an_expert_lets_a_moon_through_if_that_wins_it_the_match():
    context = {"totals": [60, 10, 80, 80], "target": 100}
    assert str(bots.Expert(400, seed=1).choose(near_a_moon(context=context))) == "6H"


def test_counts_rise_with_the_level_since_a_patience_has_nothing_else_to_go_by():
    counts = [bots.level(number).simulations for number in range(1, 5)]
    assert counts == sorted(set(counts))
