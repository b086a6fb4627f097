"""The patience solvers and bots. `python benches/patience_strength.py [solver] [players]`."""

import math
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

import cardcore as cc
import figures
from cardcore import bots, patience
from figures import SEED

KLONDIKE = cc.game("klondike")
SPIDERS = [cc.game("spider", suits=suits) for suits in (1, 2, 4)]
PYRAMID = cc.game("double_pyramid")
MAHJONG = cc.game("mahjong")


def interval(count, total):
    """95%, by Wilson's method."""
    z = 1.96
    middle = (count + z * z / 2) / (total + z * z)
    margin = z * math.sqrt(count * (total - count) / total + z * z / 4) / (total + z * z)
    return middle - margin, middle + margin


def share(count, total):
    low, high = interval(count, total)
    return f"{count / total:.1%} ({low:.1%} to {high:.1%})"


def solved(game, seed, seconds):
    state = game.deal(seed)
    solution = cc.solve(state, seconds)
    state.play_all(solution.moves)
    assert (solution.verdict == "won") == (state.payoffs == [1])
    return solution.verdict, solution.seconds


def solver(pool):
    for game, deals, seconds in [
        (KLONDIKE, 2000, 5),
        *((game, 100, 10) for game in SPIDERS),
        (PYRAMID, 100, 10),
        (MAHJONG, 1000, 10),
    ]:
        seeds = range(SEED, SEED + deals)
        found = pool.map(solved, [game] * deals, seeds, [seconds] * deals)
        verdicts, times = zip(*found, strict=True)
        print(
            f"{game!r}, {deals} deals at {seconds} s: won {share(verdicts.count('won'), deals)}, "
            f"decided {share(deals - verdicts.count('unknown'), deals)}, "
            f"median {1000 * statistics.median(times):.1f} ms",
            flush=True,
        )


class Played(NamedTuple):
    is_won: bool
    seconds: float
    slowest_hint: float
    # The most hints in a row that turn, deal or clear nothing.
    longest_idle: int


def cards_to_go(state):
    """The cards that lie face down, those in the stock, and all that are not yet cleared."""
    sizes = [(name, len(cards)) for name, cards in state.zones.items()]
    return [
        sum(size for name, size in sizes if name.startswith("beneath")),
        len(state.stock),
        sum(size for name, size in sizes if not name.startswith(("foundation", "discard"))),
    ]


def played(game, seed):
    """Follows the hints, which are the moves of the default `Expert`."""
    state = game.deal(seed)
    fewest = cards_to_go(state)
    times = []
    idle = longest_idle = 0
    while True:
        started = time.perf_counter()
        move = patience.hint(state.view(0))
        times.append(time.perf_counter() - started)
        if move is None:
            return Played(state.payoffs == [1], sum(times), max(times), longest_idle)
        state.play(move)
        # Only a new low counts, so going through the stock again is idle.
        now = list(map(min, fewest, cards_to_go(state)))
        idle = idle + 1 if now == fewest else 0
        longest_idle = max(longest_idle, idle)
        fewest = now


def players(pool):
    for game, deals in [
        (KLONDIKE, 3000),
        (cc.game("klondike", draw=1), 100),
        (cc.game("klondike", passes=3), 500),
        *zip(SPIDERS, (1000, 200, 200), strict=True),
        (PYRAMID, 1000),
        (MAHJONG, 1000),
    ]:
        found = list(pool.map(played, [game] * deals, range(SEED, SEED + deals)))
        won = sum(it.is_won for it in found)
        if game == KLONDIKE:
            figures.note("Klondike, no peeking", "wins", won / deals, interval(won, deals), 0.48)
        plain = cc.simulate(game, 2000, bots.Heuristic(), seed=SEED).payoffs.sum()
        print(
            f"{game!r}: hints win {share(won, deals)} of {deals}, in "
            f"{statistics.mean(it.seconds for it in found):.2f} s a deal; slowest hint "
            f"{max(it.slowest_hint for it in found):.2f} s; at most "
            f"{max(it.longest_idle for it in found)} idle in a row; Heuristic {share(plain, 2000)}",
            flush=True,
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (solver, players)}
    with ProcessPoolExecutor() as executor:
        for chosen in sys.argv[1:] or parts:
            parts[chosen](executor)
