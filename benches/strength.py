"""How well the bots play. `python benches/strength.py [durak] [endgames] [hearts] [more]`."""

import sys
import time
from concurrent.futures import ProcessPoolExecutor

import numpy as np

import cardcore as cc
import figures
import peer
from cardcore import bots
from figures import SEED, mean_and_interval
from plain_player import PlainPlayer

NO_PASS = cc.game("hearts", passing="none")
SECONDS_A_MOVE = 0.02


DURAKS = {"throw-in": cc.game("durak"), "transfer": cc.game("durak", transfer=True)}


def note_payoff(title, deals, result):
    figures.note("Expert", title, f"{deals:,}", figures.payoff(result))


def durak(pool):
    print(f"Expert in two-player Durak, {SECONDS_A_MOVE} s a move, from each seat")
    expert = bots.Expert(seconds=SECONDS_A_MOVE)
    for name, game in DURAKS.items():
        for rival, opponent, deals in [
            ("the plain player", PlainPlayer(), 200),
            ("ISMCTS", bots.ISMCTS(seconds=SECONDS_A_MOVE), 200),
        ]:
            result = cc.arena(game, expert, opponent, deals, seed=SEED, executor=pool)
            note_payoff(f"{name.capitalize()} Durak, against {rival}, at 20 ms", deals, result)


def endgame(game, seed):
    """If the endgame can be won, the payoffs of the two Experts that take the winning seat against
    a defence that solves it for longer."""
    start, plain = game.deal(seed), bots.Heuristic()
    while start.stock:
        start.play(plain.choose(start.view(start.turn)))
    if start.is_over or (verdict := cc.solve(start).verdict) in ("unknown", "drawn"):
        return "drawn" if start.is_over else verdict
    winner, payoffs = start.turn if verdict == "won" else 1 - start.turn, []
    for expert in (bots.Expert(seconds=SECONDS_A_MOVE), bots.Expert()):
        state = start.copy()
        while not state.is_over:
            player = expert if state.turn == winner else bots.Expert()
            state.play(player.choose(state.view(state.turn)))
        payoffs.append(state.payoffs[winner])
    return payoffs


def endgames(pool):
    deals = 150
    for name, game in DURAKS.items():
        found = list(pool.map(endgame, [game] * deals, range(SEED, SEED + deals)))
        payoffs = np.array([each for each in found if isinstance(each, list)])
        solved = f"{deals - found.count('unknown')} of {deals}"
        won = [f"{sum(own > 0)} of {len(own)}" for own in payoffs.T]
        figures.note("endgames", name.capitalize(), solved, *won)


def at_one_table(seed):
    """Two seats each, opposite, and then the same cards with the seats exchanged. Returns the
    mean points of a seat and the total thinking time, ours first."""
    theirs = peer.load(NO_PASS)
    ours = bots.Expert(seconds=SECONDS_A_MOVE, seed=seed)
    rival = peer.ismcts(seed, simulations=10**9, seconds=SECONDS_A_MOVE)
    points, seconds = np.zeros(2), np.zeros(2)
    for shift in (0, 1):
        state = NO_PASS.deal(seed)
        mirrored = peer.mirror(theirs, state)
        while not state.is_over:
            engine, started = (state.turn + shift) % 2, time.perf_counter()
            if engine == 0:
                card = ours.choose(state.view(state.turn)).card
            else:
                card = peer.CARDS[rival.step(mirrored)]
            seconds[engine] += time.perf_counter() - started
            state.play(card)
            mirrored.apply_action(peer.ACTIONS[card])
        for seat, score in enumerate(state.scores):
            points[(seat + shift) % 2] += score / 4
    return points, seconds


def hearts(pool):
    deals = 150
    print(f"Hearts with no pass, {SECONDS_A_MOVE} s a move, {deals} deals from each side")
    results = np.array(list(pool.map(at_one_table, range(SEED, SEED + deals))))
    points, seconds = results[:, 0], results[:, 1].sum(axis=0)
    for engine, name in enumerate(["Expert", "OpenSpiel's ISMCTS"]):
        mean = points[:, engine].mean()
        print(f"  {name}: {mean:.2f} points a deal, {seconds[engine]:.0f} s in all")
    saved, (_, high) = mean_and_interval(points[:, 1] - points[:, 0])
    shown = f"{figures.with_margin(saved, high - saved)} points a seat"
    figures.note("open bots", "`Expert` against OpenSpiel's ISMCTS, in Hearts", deals, shown)


def more(pool):
    """What ten times the simulations gains."""
    for name, few, deals in [("hearts", 50, 1500), ("durak", 50, 600)]:
        many, fewer = bots.Expert(10 * few, seed=1), bots.Expert(few, seed=2)
        result = cc.arena(cc.game(name), many, fewer, deals, seed=SEED, executor=pool)
        note_payoff(f"{name.title()}, {10 * few} simulations against {few}", deals, result)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (durak, endgames, hearts, more)}
    with ProcessPoolExecutor() as executor:
        for chosen in sys.argv[1:] or parts:
            parts[chosen](executor)
