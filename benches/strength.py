"""How well the bots play. `python benches/strength.py [durak] [hearts] [others] [levels]`."""

import sys
import time
from concurrent.futures import ProcessPoolExecutor

import numpy as np

import cardcore as cc
import peer
from cardcore import bots
from cardcore._contests.intervals import mean_and_interval
from plain_player import PlainPlayer

# No bot was tuned on these deals.
SEED = 20_000

NO_PASS = cc.game("hearts", passing="none")
SECONDS_A_MOVE = 0.02


def durak(pool):
    game = cc.game("durak")
    print("Two-player Durak, 1,000 deals from each seat")
    for title, bot, opponent in [
        ("Heuristic against the plain player", bots.Heuristic(), PlainPlayer()),
        ("ISMCTS(2000) against the plain player", bots.ISMCTS(2000), PlainPlayer()),
        ("ISMCTS(2000) against Random", bots.ISMCTS(2000), bots.Random()),
        ("ISMCTS(2000) against Heuristic", bots.ISMCTS(2000), bots.Heuristic()),
    ]:
        print(f"  {title}: {cc.arena(game, bot, opponent, 1000, seed=SEED, executor=pool)}")


def at_one_table(seed):
    """Two seats each, opposite, and then the same cards with the seats exchanged. Returns the
    mean points of a seat and the total thinking time, ours first."""
    theirs = peer.load(NO_PASS)
    ours = bots.ISMCTS(seconds=SECONDS_A_MOVE, seed=seed)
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
    for engine, name in enumerate(["ISMCTS", "OpenSpiel's ISMCTS"]):
        mean = points[:, engine].mean()
        print(f"  {name}: {mean:.2f} points a deal, {seconds[engine]:.0f} s in all")
    saved, (low, high) = mean_and_interval(points[:, 1] - points[:, 0])
    print(f"  ours takes {saved:.2f} fewer (95%: {low:.2f} to {high:.2f})")


def others(_pool):
    print("The other games, from each seat")
    for name, deals in [
        ("joker", 300),
        ("goat", 500),
        ("kings", 300),
        ("socks", 500),
        ("three_leaves", 5000),
        ("flocked", 100),
        ("king", 100),
        ("millers", 30),
        ("bulk", 30),
        ("your_trumps", 100),
        ("chukhny", 100),
        ("gypsy", 500),
        ("pig", 100),
        ("onlookers", 15),
        ("butterfly", 1000),
        ("eroshki", 200),
    ]:
        # Random play makes for long deals and clear results, so it needs fewer.
        for title, bot, opponent, count in [
            ("Heuristic against Random", bots.Heuristic(), bots.Random(), 5000),
            ("ISMCTS(2000) against Random", bots.ISMCTS(2000), bots.Random(), max(deals // 4, 10)),
            ("ISMCTS(2000) against Heuristic", bots.ISMCTS(2000), bots.Heuristic(), deals),
        ]:
            result = cc.arena(cc.game(name), bot, opponent, count, seed=SEED)
            print(f"  {name}, {title}: {result}", flush=True)


def levels(_pool):
    print("Each level against Heuristic, from each seat")
    for name in ("durak", "hearts"):
        for number, deals in enumerate([500, 500, 500, 300, 40], 1):
            result = cc.arena(cc.game(name), bots.level(number), bots.Heuristic(), deals, seed=SEED)
            print(f"  {name}, level {number}: {result}", flush=True)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (durak, hearts, others, levels)}
    with ProcessPoolExecutor() as executor:
        for chosen in sys.argv[1:] or parts:
            parts[chosen](executor)
