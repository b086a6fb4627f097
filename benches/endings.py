"""How deals end. `python benches/endings.py`."""

import cardcore as cc
import figures
from cardcore import bots
from folk import FOLK

DEALS = 100_000


def shares(game, deals, bot):
    endings = cc.simulate(game, deals, bot, seed=0).endings
    others = {ending: count for ending, count in endings.items() if ending != "played out"}
    return ", ".join(f"{100 * count / deals:.2g}% {ending}" for ending, count in others.items())


def variants(name):
    """Every table size, with each other option changed by itself."""
    options = next(info for info in cc.games() if info.id == name).options
    changes = [{key: value} for key, option in options.items() for value in option.values[1:]]
    for players in options["players"].numbers or [2]:
        for change in [{}, *changes]:
            yield cc.game(name, players=players, **change)


def stalls(game):
    return cc.simulate(game, 1000, bots.Heuristic(), seed=0).endings.get("move limit", 0) / 1000


if __name__ == "__main__":
    for name in [*FOLK, "beggar_my_neighbour"]:
        game = cc.game(name)
        cells = [shares(game, DEALS, bot) for bot in (None, bots.Heuristic())]
        if any(cells):
            figures.note("endings", name, *cells)
        share, worst = max((stalls(variant), repr(variant)) for variant in variants(game.id))
        print(f"{name}: most at the limit with Heuristic: {share:.1%}, {worst}", flush=True)
