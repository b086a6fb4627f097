"""How well `review` tells blunders from good play. `python benches/reviews.py [GAME ...]`.

`Expert` plays seat 0, but in each deal one of its moves is replaced by a blunder. A blunder is
found without `review`: by a long search, or in Klondike by `Expert`'s whole play.
"""

import random
import statistics
import sys
import time

import cardcore as cc
import figures
from cardcore import bots
from figures import SEED

# The deals, and the least that a blunder costs.
GAMES = {
    "durak": (24, 0.25),
    "hearts": (24, 2.5),
    "joker": (30, 5),
    "bridge": (24, 120),
    "klondike": (40, 0.25),
}
KLONDIKE_WORLDS = 60


def worst_move(view, rng):
    """A move, and how much worse it is than the best."""
    if view.game.id == "klondike":
        return worst_in_klondike(view, rng)
    among = None
    if view.game.id == "bridge" and view.phase != "play":
        among = {bots.Expert(seed=1).choose(view), *rng.sample(view.legal_moves(), 2)}
    best, *others = bots.Expert(15_000, seed=rng.getrandbits(32)).analyse(view, among=among).moves
    worst = min((it for it in others if it.visits), key=lambda it: it.value, default=best)
    return worst.move, best.value - worst.value


def worst_in_klondike(view, rng):
    """A move is suspect if it loses two sampled deals that the solver wins after the best move."""
    best = bots.Expert(seed=1).choose(view)

    def solves(move, seed):
        world = view.sample(seed)
        world.play(move)
        return cc.solve(world, positions=20_000).verdict == "won"

    def won(move, deals, seed):
        return cc.simulate(
            view, deals, bots.Expert(300, seed=1), move=move, seed=seed
        ).payoffs.mean()

    others = [move for move in view.legal_moves() if move != best and move.kind != "resign"]
    for other in rng.sample(others, len(others)):
        if all(not solves(other, seed) and solves(best, seed) for seed in (1, 2)):
            return other, won(best, KLONDIKE_WORLDS, 1) - won(other, KLONDIKE_WORLDS, 1)
    return best, 0


def played(game, seed, least):
    """A finished deal, the seat under review, and the place of its blunder, if it made one."""
    rng = random.Random(seed)
    state = game.deal(seed)
    expert = bots.Expert(seed=seed)
    others = bots.level(2 if game.id == "bridge" else 4, seed)
    # Bridge's blunders would otherwise all be calls.
    earliest = rng.randrange({"klondike": 40, "bridge": 30}.get(game.id, 20))
    blunder = None
    while not state.is_over:
        view = state.view(state.turn)
        is_due = view.seat == 0 and blunder is None and len(state.history) >= earliest
        if is_due and len(view.legal_moves()) > 2 - (game.id != "bridge"):
            move, loss = worst_move(view, rng)
            if loss >= least:
                blunder = len(state.history)
                state.play(move)
                continue
        state.play((expert if view.seat == 0 else others).choose(view))
    return state, blunder


def report(name):
    deals, least = GAMES[name]
    planted = found = choices = blamed = 0
    seconds = []
    for seed in range(SEED, SEED + deals):
        state, blunder = played(cc.game(name), seed, least)
        started = time.process_time()
        review = cc.review(state, seat=0)
        seconds.append(time.process_time() - started)
        places = {mistake.index for mistake in review.mistakes}
        planted += blunder is not None
        found += blunder in places
        choices += review.choices - (blunder is not None)
        blamed += len(places - {blunder})
    took = [f"{each:.1f}" for each in (statistics.mean(seconds), max(seconds))]
    figures.note(
        "reviews", name.title(), f"{found} of {planted}", f"{blamed} of {choices:,}", *took
    )


if __name__ == "__main__":
    for chosen in sys.argv[1:] or GAMES:
        report(chosen)
