"""`solve` for two sides, against searches with no pruning; and the bots that lean on it."""

import json
import random

import pytest

import cardcore as cc
from cardcore import bots, bridge
from tables import EVERY_INFO, play_one, player_counts, random_dealer, random_game

DURAK = cc.game("durak")
TRANSFER = cc.game("durak", transfer=True)
BOUT = ("phase", "attacker", "bout", "room")
FOR_TWO = [info for info in EVERY_INFO if 2 in player_counts(info)]
FOR_TEAMS = [info for info in EVERY_INFO if "teams" in info.options]


class TooLarge(Exception):
    pass


def minimax(state, side, budget, depth=0):
    budget[0] -= 1
    if budget[0] < 0 or depth > 200:
        raise TooLarge
    if state.is_over:
        return state.payoffs[side]
    values = []
    for move in state.legal_moves():
        child = state.copy()
        child.play(move)
        values.append(minimax(child, side, budget, depth + 1))
    return (max if (state.turn - side) % 2 == 0 else min)(values)


def assert_solves(state, value):
    solution, seat, end = cc.solve(state, positions=10**7), state.turn, state.copy()
    assert solution.value == value, state.to_json()
    assert solution.verdict == ("won" if value > 0 else "lost" if value < 0 else "drawn")
    end.play_all(solution.moves)
    assert (end.is_over and end.payoffs[seat] == value) or (value == 0 and not solution.moves)


def check_backwards(game, rng, budget):
    """Takes back the moves of a random deal for as long as minimax can keep up."""
    state, checked = game.deal(rng.randrange(10**6), dealer=random_dealer(game, rng)), 0
    while not state.is_over:
        play_one(state, rng)
    while state.history and checked < 40:
        state.undo()
        try:
            assert_solves(state, minimax(state, state.turn, [budget]))
        except TooLarge:
            break
        checked += 1
    return checked


@pytest.mark.parametrize(
    ("info", "table"),
    [(info, {"players": 2}) for info in FOR_TWO]
    + [(info, {"players": 4, "teams": True}) for info in FOR_TEAMS],
    ids=lambda each: getattr(each, "id", str(each)),
)
def test_the_value_is_that_of_minimax(info, table, sized):
    rng, checked = random.Random(info.id), 0
    for deal in range(sized(4, 40)):
        # Near the move limit, the limit is part of the position. It also ends a game that circles.
        limit = {"max_moves": rng.randint(5, 90) if deal % 2 else 1500}
        checked += check_backwards(
            random_game(info, rng, **table, **limit), rng, sized(1500, 20_000)
        )
    assert checked >= 3


def test_the_value_is_that_of_minimax_in_bridge(sized):
    game, rng = cc.game("bridge", start="play", contract="3HX", declarer="E"), random.Random(1)
    assert sum(check_backwards(game, rng, 3000) for _ in range(sized(4, 60))) >= 30


def value_by_fixed_point(start):
    """Endless play pays 0, so wins and losses spread back from the ends, and the rest is drawn."""

    def key(state):
        seen = state.view(None).to_dict()
        return json.dumps([repr(state.hands), state.turn, *(seen[name] for name in BOUT)])

    children, turns, values, waiting = {}, {}, {}, [start]
    while waiting:
        state = waiting.pop()
        if (here := key(state)) in turns:
            continue
        turns[here], values[here] = state.turn, state.payoffs[0]
        for move in state.legal_moves():
            waiting.append(state.copy())
            waiting[-1].play(move)
            children.setdefault(here, []).append(key(waiting[-1]))
    while True:
        best = {
            here: (min if turns[here] else max)(values[child] for child in nexts)
            for here, nexts in children.items()
        }
        if best.items() <= values.items():
            return values[key(start)] * (-1 if start.turn else 1)
        values |= best


def test_transfer_endgames_that_can_go_round_for_ever(sized):
    rng, cards = random.Random(1), [rank + suit for rank in "678" for suit in "CDHS"]
    for _ in range(sized(6, 150)):
        dealt = rng.sample(cards, sized(5, 6))
        state = TRANSFER.deal(hands=[dealt[:3], dealt[3:]], trump="S", first=0)
        assert_solves(state, value_by_fixed_point(state))


def test_bridge_is_solved_double_dummy_once_it_has_a_contract():
    state = cc.game("bridge", start="play", contract="2S", declarer="S").deal(seed=2)
    tricks = bridge.tricks(bridge.Deal(state.hands), strain="S", declarer="S")
    assert_solves(state, -bridge.score("2S", tricks))
    assert cc.solve(state, positions=1).verdict == "unknown"
    with pytest.raises(cc.OptionError, match="auction"):
        cc.solve(cc.game("bridge").deal(seed=2))


def test_more_than_two_sides_are_refused_and_too_little_effort_is_unknown():
    with pytest.raises(cc.OptionError, match="this has 4"):
        cc.solve(cc.game("hearts").deal(seed=1))
    with pytest.raises(cc.OptionError, match="two sides"):
        bots.PIMC().choose(cc.game("joker", players=3).deal(seed=1, dealer=2).view(0))
    solution = cc.solve(DURAK.deal(seed=1), positions=1000)
    assert (solution.verdict, solution.value, solution.moves) == ("unknown", None, [])


def endgame(game, seed):
    state, bot = game.deal(seed), bots.Heuristic()
    while not state.is_over and (
        state.stock or game.players - len(state.view(None).to_dict()["out"]) > 2
    ):
        state.play(bot.choose(state.view(state.turn)))
    return state


@pytest.mark.parametrize(
    ("game", "bot"),
    [
        (DURAK, bots.Expert(seed=1)),
        (TRANSFER, bots.Expert(seed=1)),
        (cc.game("durak", players=3), bots.Expert(seed=1)),
        (DURAK, bots.PIMC(1, seed=1)),
    ],
    ids=repr,
)
def test_a_won_endgame_is_won(game, bot, sized):
    won, rival = 0, bots.ISMCTS(200, seed=1)
    for seed in range(sized(16, 300)):
        state = endgame(game, seed)
        if state.is_over or cc.solve(state, positions=50_000).verdict != "won":
            continue
        winner = state.turn
        while not state.is_over:
            state.play((bot if state.turn == winner else rival).choose(state.view(state.turn)))
        assert state.payoffs[winner] > 0
        won += 1
    assert won >= 3


def test_pimc_gives_each_card_its_exact_value_when_nothing_is_hidden():
    game = cc.trick_game("Two-handed", players=2, hand=5)
    state = game.deal(hands=["AS QS 4H 9D 2C", "KS JS 5H TD 3D"], stock="", first=0)
    for entry in bots.PIMC(3, seed=1).analyse(state.view(0)).moves:
        child = state.copy()
        child.play(entry.move)
        assert entry.value == minimax(child, 0, [10**6])


@pytest.mark.parametrize("bot", [bots.Expert(500, seed=1), bots.PIMC(seed=1)], ids=repr)
def test_an_analysis_of_a_drawn_endgame_has_the_true_values(bot):
    state = DURAK.deal(hands=["6C 6D QS 9H TH AD", "7C KD 8H 7S JC JH"], trump="S", first=0)
    values = {str(entry.move): entry.value for entry in bot.analyse(state.view(0)).moves}
    assert values == {"9H": 0, **dict.fromkeys(["6C", "6D", "QS", "TH", "AD"], -1)}
    assert next(iter(values)) == "9H"
