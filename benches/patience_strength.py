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

GAMES = {
    "Klondike, draw 3": cc.game("klondike"),
    "Klondike, draw 1": cc.game("klondike", draw=1),
    "Klondike, draw 3, three passes": cc.game("klondike", passes=3),
    "Spider, one suit": cc.game("spider", suits=1),
    "Spider, two suits": cc.game("spider", suits=2),
    "Spider, four suits": cc.game("spider", suits=4),
    "Double Pyramid": cc.game("double_pyramid"),
    "Mahjong": cc.game("mahjong"),
}
# The deals of each, for the solver and for the hints.
SOLVED = dict(zip(GAMES, (2000, 0, 0, 100, 100, 100, 100, 1000), strict=True))
PLAYED = dict(zip(GAMES, (3000, 100, 500, 1000, 200, 200, 1000, 1000), strict=True))


def interval(count, total):
    """95%, by Wilson's method."""
    z = 1.96
    middle = (count + z * z / 2) / (total + z * z)
    margin = z * math.sqrt(count * (total - count) / total + z * z / 4) / (total + z * z)
    return middle - margin, middle + margin


def share(count, total):
    low, high = interval(count, total)
    return f"{count / total:.1%} ({100 * low:.1f} to {100 * high:.1f})"


def solved(game, seed, seconds):
    state = game.deal(seed)
    solution = cc.solve(state, seconds)
    state.play_all(solution.moves)
    assert (solution.verdict == "won") == (state.payoffs == [1])
    return solution.verdict, solution.seconds


def solver(pool):
    for title, deals in SOLVED.items():
        if not deals:
            continue
        seconds = 5 if title.startswith("Klondike") else 10
        seeds = range(SEED, SEED + deals)
        found = pool.map(solved, [GAMES[title]] * deals, seeds, [seconds] * deals)
        verdicts, times = zip(*found, strict=True)
        figures.note(
            "solver",
            title,
            f"{deals:,}",
            seconds,
            share(verdicts.count("won"), deals),
            f"{1 - verdicts.count('unknown') / deals:.2%}",
            f"{1000 * statistics.median(times):.2g} ms",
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
    for title, deals in PLAYED.items():
        game = GAMES[title]
        found = list(pool.map(played, [game] * deals, range(SEED, SEED + deals)))
        figures.note(
            "hints",
            title,
            f"{deals:,}",
            share(sum(it.is_won for it in found), deals),
            f"{cc.simulate(game, 2000, bots.Heuristic(), seed=SEED).payoffs.mean():.1%}",
            f"{statistics.mean(it.seconds for it in found):.2f}",
            f"{max(it.slowest_hint for it in found):.2f}",
            max(it.longest_idle for it in found),
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (solver, players)}
    with ProcessPoolExecutor() as executor:
        for chosen in sys.argv[1:] or parts:
            parts[chosen](executor)
