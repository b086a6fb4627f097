"""Each level against the one below. `python benches/levels.py [GAME ...]`."""

import sys

import cardcore as cc
import figures
from cardcore import bots
from figures import SEED
from folk import PURE_LUCK

# The duplicate deals of levels 2, 3, 4 and 5. A learned game's lower levels are the quickest.
LEARNED = {
    "durak": (10_000, 10_000, 10_000, 200),
    "hearts": (10_000, 10_000, 10_000, 400),
    "joker": (10_000, 10_000, 10_000, 800),
    "goat": (10_000, 10_000, 10_000, 2000),
    "spades": (10_000, 10_000, 10_000),
}
# Level 5 has a thirtieth of its usual work, so that there is time for enough deals.
SIMULATIONS_OF_5 = 500
OTHERS = (2000, 200, 200)


def row(name):
    cells = []
    for level, deals in enumerate(LEARNED.get(name, OTHERS), 2):
        higher = bots.level(level, seed=1) if level < 5 else bots.Expert(SIMULATIONS_OF_5, seed=1)
        lower = bots.level(level - 1, seed=2)
        result = cc.arena(cc.game(name), higher, lower, deals, seed=SEED)
        cells.append(figures.payoff(result))
    return cells + [""] * (4 - len(cells))


if __name__ == "__main__":
    left_out = {*PURE_LUCK, "bridge"}
    games = [it.id for it in cc.games() if it.id not in left_out and cc.game(it.id).players > 1]
    for name in sys.argv[1:] or games:
        figures.note("levels", name, *row(name))
