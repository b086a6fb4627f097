"""One thread, beside OpenSpiel."""

import functools
import json
import random

import pyspiel

import cardcore as cc
import peer
from cardcore import bots
from folk import FOLK
from hearts_rules import Hearts

HEARTS = cc.game("hearts")
NO_PASS = cc.game("hearts", passing="none")
SEEDS = range(20)


GAMES = {
    "hearts": HEARTS,
    "no-pass": NO_PASS,
    "durak": cc.game("durak"),
    "joker": cc.game("joker", players=4, cards=9),
    "spades": cc.game("spades"),
    "bridge": cc.game("bridge"),
    "whist": cc.trick_game("Whist", trumps="dealer", teams=True),
} | {name: cc.game(name) for name in FOLK}


def random_play(game):
    """About five million moves, whatever the game: the work, its deals and its moves."""
    deals = int(5e6 / cc.simulate(game, 500, seed=0).lengths.mean())
    play = functools.partial(cc.simulate, game, deals, seed=0, threads=1)
    return play, deals, int(play().lengths.sum())


def random_play_of_the_peer(theirs, deals, *opening):
    players = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]

    def play():
        for seed in range(deals):
            state = theirs.new_initial_state()
            for action in opening:
                state.apply_action(action)
            pyspiel.evaluate_bots(state, players, seed)
        return state

    return play, deals


def test_random_deals(take_turns):
    for name, theirs, *opening in [
        ("hearts", peer.load(HEARTS), peer.DIRECTIONS[HEARTS.options["passing"]]),
        ("no-pass", peer.load(NO_PASS), peer.DIRECTIONS["none"]),
        ("spades", pyspiel.load_game("spades")),
        ("bridge", peer.bridge()),
    ]:
        works = {
            f"{name} deals": random_play(GAMES[name])[:2],
            f"peer {name} deals": random_play_of_the_peer(theirs, 5000, *opening),
        }
        take_turns(works, rounds=20)


def test_random_moves(take_turns):
    plays = {name: random_play(game) for name, game in GAMES.items()}
    works = {f"{name} moves": (play, moves) for name, (play, _, moves) in plays.items()}
    oh_hell = pyspiel.load_game("oh_hell(players=4,num_tricks_fixed=9)")
    play, deals = random_play_of_the_peer(oh_hell, 5000)
    # Dealing is not counted as moves, on either side.
    moves = sum(step.player >= 0 for step in play().full_history())
    take_turns(works | {"oh hell moves": (play, moves * deals)}, rounds=20)


def one_card_in():
    """Deals after the opening lead, in both engines. With one legal card the peer skips its
    search, so those are left out."""
    theirs = peer.load(NO_PASS)
    for state in map(NO_PASS.deal, SEEDS):
        mirrored = peer.mirror(theirs, state)
        state.play("2C")
        mirrored.apply_action(peer.ACTIONS[cc.Card("2C")])
        if len(state.legal_moves()) > 1:
            yield state, mirrored


def test_search(take_turns):
    states, mirrored = zip(*one_card_in(), strict=True)
    ours, theirs = bots.ISMCTS(1000, seed=1, rollout="random"), peer.ismcts(seed=1)
    simulations = 1000 * len(states)

    def search():
        for state in states * 10:
            ours.analyse(state.view(state.turn))

    def search_of_the_peer():
        for state in mirrored:
            theirs.step(state)

    works = {
        "simulations": (search, 10 * simulations),
        "peer simulations": (search_of_the_peer, simulations),
    }
    take_turns(works, rounds=20)


def test_search_of_rules_in_python(duel):
    ours, theirs = bots.ISMCTS(1000, seed=1, rollout="random"), peer.ismcts(seed=1)

    def twin(state):
        dealt = cc.game(Hearts).deal(deck=json.loads(state.to_json())["start"]["deck"])
        dealt.play("2C")
        return dealt.view(dealt.turn)

    tasks = [(twin(state), mirrored) for state, mirrored in one_card_in()] * 3
    duel(
        "python search",
        tasks,
        lambda task: ours.analyse(task[0]),
        lambda task: theirs.step(task[1]),
    )


PYTHON_DEALS = 1000
FRACTIONS = [random.Random(move).random() for move in range(52)]


def test_moves_from_python(take_turns):
    theirs = peer.load(NO_PASS)

    def deal():
        return [NO_PASS.deal(seed) for seed in range(PYTHON_DEALS)]

    def deal_of_the_peer():
        return [peer.mirror(theirs, state) for state in deal()]

    def play(states):
        for state in states:
            for fraction in FRACTIONS:
                legal = state.legal_moves()
                state.play(legal[int(fraction * len(legal))])

    def play_of_the_peer(states):
        for state in states:
            for fraction in FRACTIONS:
                legal = state.legal_actions()
                state.apply_action(legal[int(fraction * len(legal))])

    works = {
        "python moves": (play, 52 * PYTHON_DEALS, deal),
        "peer python moves": (play_of_the_peer, 52 * PYTHON_DEALS, deal_of_the_peer),
    }
    take_turns(works, rounds=20)


def test_random_klondike(take_turns):
    """OpenSpiel's deals stop at 150 moves."""
    game, theirs = cc.game("klondike", max_moves=150), pyspiel.load_game("solitaire")

    def play():
        return cc.simulate(game, 10_000, seed=0, threads=1)

    def play_of_the_peer():
        player, states = pyspiel.make_uniform_random_bot(0, 0), []
        for seed in range(100):
            states.append(theirs.new_initial_state())
            pyspiel.evaluate_bots(states[-1], [player], seed)
        return states

    # Its limit counts the cards that chance turns up, and so do we, in its favour.
    moves = sum(len(state.history()) for state in play_of_the_peer())
    works = {
        "klondike moves": (play, int(play().lengths.sum())),
        "solitaire moves": (play_of_the_peer, moves),
    }
    take_turns(works, rounds=20)
