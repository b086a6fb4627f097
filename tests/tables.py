"""Seeded games and random play, for the tests that hold for every game."""

import importlib
import json
import random

import cardcore as cc


def random_game(info, rng, **fixed):
    """The game with each option drawn from its values."""
    while True:
        options = {
            name: rng.choice([*option.values, *option.numbers[:8]])
            for name, option in info.options.items()
            if name != "max_moves" and (name == "players" or rng.random() < 0.6)
        }
        try:
            return cc.game(info.id, **options | fixed)
        except cc.OptionError:
            continue


def spread_of(info):
    """The default game, the smallest and largest tables, and some odd sets of options."""
    rng = random.Random(info.id)
    players = info.options["players"]
    counts = players.numbers or players.values
    games = [cc.game(info.id), *(cc.game(info.id, players=n) for n in (counts[0], counts[-1]))]
    return list(dict.fromkeys(games + [random_game(info, rng) for _ in range(6)]))


EVERY_GAME = [game for info in cc.games() for game in spread_of(info)]


def play_one(state, rng):
    seat = rng.choice(state.actors)
    state.play(rng.choice(state.legal_moves(seat)), seat)


def positions(game, seed, share=1.0):
    """One state, at a random `share` of the moves of a random deal, and at its start and end."""
    rng = random.Random(seed)
    state = game.deal(seed, dealer=rng.randrange(game.players))
    yield state
    while not state.is_over:
        play_one(state, rng)
        if state.is_over or rng.random() < share:
            yield state


def viewers(game):
    return [*range(game.players), None]


def texts(things):
    return [str(thing) for thing in things]


def saved_start(state):
    return json.loads(state.to_json())["start"]


def reference_of(game, start):
    """The plain rules' own deal, from the start of a saved game."""
    rules = importlib.import_module(f"reference.{game.id}")
    given = {name: start[name].split() for name in ("deck", "stock") if name in start}
    given |= {name: start[name] for name in ("trump", "first") if name in start}
    if "hands" in start:
        given["hands"] = [hand.split() for hand in start["hands"]]
    deal = rules.Deal(game.options, start["dealer"], **given)
    for seat, move in start.get("moves", []):
        deal.play(seat, move)
    return deal


def snapshot(state):
    """All that can be asked of a state."""
    views = [state.view(seat) for seat in viewers(state.game)]
    return (
        state.to_json(),
        (state.turn, state.actors, state.ending, state.scores, state.payoffs, state.history),
        (state.hands, state.stock, state.legal_moves()),
        [(view.to_dict(), view.events()) for view in views],
    )
