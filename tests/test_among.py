"""`among=`: a bot weighs only the moves that it is given."""

import itertools
import random

import numpy as np
import pytest

import cardcore as cc
from cardcore import bots
from tables import EVERY_INFO, positions, texts


def indifferent(observations, legal):
    return np.ones(legal.shape), np.zeros(len(legal))


SEARCHERS = [
    bots.ISMCTS(40, seed=1, threads=2),
    bots.ISMCTS(40, seed=1, evaluator=indifferent),
    bots.Expert(60, seed=1),
    bots.level(1, seed=1),
]
EVERY_BOT = [bots.Random(1), bots.Heuristic(1), *SEARCHERS]


def to_act(state):
    return state.view(state.turn)


def visits(analysis):
    return {str(entry.move): entry.visits for entry in analysis.moves}


@pytest.fixture
def lead():
    return to_act(cc.game("durak").deal(hands=["6C 7D 8H AS", "9C 9D"], stock="6H 6S", first=0))


@pytest.mark.parametrize("info", EVERY_INFO, ids=lambda info: info.id)
def test_every_bot_keeps_to_the_moves_given_in_every_game(info, sized):
    rng = random.Random(info.id)
    solves = info.id in ("durak", "joker") or info._mechanics == "tricks"
    game = cc.game(info.id, max_moves=200, **({"players": 2} if info.id == "joker" else {}))
    searchers = SEARCHERS + [bots.PIMC(1, seed=1)] * (solves and len(game.sides) == 2)
    views = [to_act(state) for state in positions(game, 1) if not state.is_over]
    views = [view for view in views if len(view.legal_moves()) > 1]
    for view in rng.sample(views, min(len(views), sized(2, 20))):
        legal = view.legal_moves()
        for bot in [*EVERY_BOT[:2], *searchers]:
            usual = bot.choose(view)
            assert bot.choose(view, among=legal[::-1]) == usual
            others = [move for move in legal if move != usual]
            among = rng.sample(others, rng.randint(1, min(len(others), 4)))
            assert bot.choose(view, among=among) in among
            if bot in searchers:
                listed = [entry.move.id for entry in bot.analyse(view, among=among).moves]
                assert sorted(listed) == sorted(move.id for move in among)


@pytest.mark.parametrize("bot", [bots.ISMCTS(600, seed=1), bots.Expert(600, seed=1)], ids=repr)
def test_the_whole_search_is_spent_on_them(bot, lead):
    spent = visits(bot.analyse(lead, among=["8H", "AS"]))
    assert sum(spent.values()) == 600
    assert min(spent.values()) > 0


def test_an_evaluator_is_asked_only_about_them_at_the_root(lead):
    asked = []

    def evaluator(observations, legal):
        asked.append(texts(map(lead.game.move, np.flatnonzero(legal[0]))))
        return indifferent(observations, legal)

    analysis = bots.ISMCTS(50, evaluator=evaluator).analyse(lead, among=iter(["AS", "8H"]))
    assert (asked[0], analysis.simulations) == (["8H", "AS"], 50)


def test_random_draws_evenly(lead):
    chosen = [str(bots.Random(seed).choose(lead, among=["6C", "AS", "AS"])) for seed in range(400)]
    assert 160 < chosen.count("6C") == 400 - chosen.count("AS") < 240


@pytest.mark.parametrize("bot", [bots.Heuristic(), bots.PIMC(1), bots.Expert(500)], ids=repr)
def test_the_best_of_what_is_left_is_found(bot):
    """Either ace must be taken, and then the rest go out. The six is covered, and that loses."""
    state = cc.game("durak").deal(hands=["6C AD AH", "7C"], trump="S", first=0)
    usual = str(bot.choose(to_act(state)))
    [other] = {"AD", "AH"} - {usual}
    assert str(bot.choose(to_act(state), among=["6C", other])) == other


@pytest.mark.parametrize("stock", ["", "6H 7H 6S"])
def test_expert_weighs_a_cover_that_it_would_have_left_for_later(stock):
    game = cc.game("durak")
    state = game.deal(hands=["7C 7D AH", "8C 8D"], stock=stock, trump="S", first=0)
    state.play_all(["7C", "7D"])
    for cover in ("8C/7C", "8D/7D"):
        analysis = bots.Expert(300, seed=1).analyse(to_act(state), among=[cover, "take"])
        assert visits(analysis)[cover] > 0
        assert stock or (str(analysis.best), analysis.moves[0].value) == (cover, 1)


def test_in_hearts_a_card_is_weighed_when_its_lower_equal_is_barred():
    hands = ["5C 6C 7C AD", "2C 8C 2D 3D", "3C 9C 4D 5D", "4C TC 6D 7D"]
    view = to_act(cc.game("hearts", passing="none").deal(hands=hands, first=0))
    analysis = bots.Expert(200, seed=1).analyse(view, among=["6C", "7C", "AD"])
    assert visits(analysis) == {"6C": 100, "7C": 0, "AD": 100}


def test_in_bridge_calls_outside_the_system_are_searched():
    state = cc.game("bridge").deal(seed=1)
    analysis = bots.PIMC(2, seed=1).analyse(to_act(state), among=["7NT", "2C"])
    assert list(visits(analysis).items()) == [("2C", 20), ("7NT", 20)]


def test_in_a_patience_another_win_is_found_when_the_plan_is_barred():
    state = cc.game("mahjong").deal(seed=1, winnable=True)
    bot = bots.Expert(seed=1)
    planned = bot.choose(to_act(state))
    others = [move for move in state.legal_moves() if move != planned]
    [best, *_] = bot.analyse(to_act(state), among=others).moves
    state.play(best.move)
    assert best.value == cc.solve(state).value == 1


@pytest.mark.parametrize("bot", EVERY_BOT, ids=repr)
def test_a_bad_list_is_refused(bot, lead):
    for ask in (bot.choose, getattr(bot, "analyse", bot.choose)):
        for among, error, words in [
            ([], cc.OptionError, "at least one move"),
            ("6C", cc.OptionError, "list of moves, not str"),
            (7, cc.OptionError, "list of moves, not int"),
            (itertools.repeat("6C"), cc.OptionError, "at most"),
            (["6C", "take"], cc.IllegalMove, "is the defender's"),
            (["9C"], cc.IllegalMove, "does not hold"),
            (["six"], cc.CardcoreError, "six"),
        ]:
            with pytest.raises(error, match=words):
                ask(lead, among=among)
