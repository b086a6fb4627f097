"""What a search written in Python pays for playouts, keys, samples and tensors."""

import random
from time import perf_counter

import pytest

import cardcore as cc
import peer
from cardcore import bots
from own_search import FlatMonteCarlo

HEARTS = cc.game("hearts", passing="none")


def views_of(game, deals, most=100):
    """A new view for each move of some deals between heuristic players."""
    views = []
    for seed in range(deals):
        played = game.deal(seed)
        played.run(bots.Heuristic(seed))
        state = game.deal(seed)
        for seat, move in played.history[:most]:
            views.append(state.view(seat))
            state.play(move, seat)
    return views


def test_flat_monte_carlo(duel):
    """In each position, ISMCTS runs as many playouts, by the same policy."""
    flat = FlatMonteCarlo()
    views = [view for view in views_of(cc.game("durak"), 8) if len(view.legal_moves()) > 1]

    def built_in(view):
        bots.ISMCTS(flat.playouts * len(view.legal_moves()), seed=1).analyse(view)

    duel("flat playouts", views, flat.choose, built_in)


def test_a_key_after_each_move(note_rate):
    """The same Hearts deals in both engines. No move is timed."""
    theirs, rng, deals = peer.load(HEARTS), random.Random(0), 40
    for _ in range(10):
        views = keys = peers = 0
        for state in map(HEARTS.deal, range(deals)):
            mirrored, moves = peer.mirror(theirs, state), []
            for _ in range(51):
                state.play(move := rng.choice(state.legal_moves()))
                moves.append(peer.ACTIONS[move.card])
                seat = state.turn
                started = perf_counter()
                view = state.view(seat)
                views += perf_counter() - started
                started = perf_counter()
                view.key()
                keys += perf_counter() - started
            for action in moves:
                mirrored.apply_action(action)
                seat = mirrored.current_player()
                started = perf_counter()
                mirrored.information_state_string(seat)
                peers += perf_counter() - started
        note_rate("keys alone", 51 * deals, keys)
        note_rate("keys", 51 * deals, views + keys)
        note_rate("peer keys", 51 * deals, peers)


def seconds_each(work, things):
    started = perf_counter()
    for thing in things:
        work(thing)
    return (perf_counter() - started) / len(things)


def seconds_a_move():
    """Listing the legal moves in Hearts, and playing one of them."""
    fractions = [random.Random(move).random() for move in range(52)]

    def play(state):
        for fraction in fractions:
            legal = state.legal_moves()
            state.play(legal[int(fraction * len(legal))])

    return seconds_each(play, [HEARTS.deal(seed) for seed in range(50)]) / 52


@pytest.mark.parametrize("name", [info.id for info in cc.games()])
def test_samples_and_tensors_in_moves_from_python(limit, name):
    """Each tensor is of a new view. A search samples one view many times, so its first is apart."""
    game = cc.game(name)
    works = {
        "`tensor()`": lambda view: view.tensor(),
        "`sample()` and its own seat's view": lambda view: view.sample(1).view(view.seat),
        "`sample()` and the next seat's view": lambda view: view.sample(1).view(
            (view.seat + 1) % game.players
        ),
    }
    trials = {title: [] for title in works}
    for _ in range(3):
        views, move = views_of(game, 2), seconds_a_move()
        trials["`tensor()`"].append(seconds_each(works["`tensor()`"], views) / move)
        for view in (views := views[::5]):
            view.sample(0)
        for title in list(works)[1:]:
            trials[title].append(seconds_each(works[title], views * 3) / move)
    for title, found in trials.items():
        limit(title, found, 40, game=name)
