"""Two searches written in Python, on playouts that run in Rust. They play any game.

python examples/own_search.py
"""

import math
import random
from collections import defaultdict
from dataclasses import astuple, dataclass

import cardcore as cc
from cardcore import bots


@dataclass
class FlatMonteCarlo:
    """Plays out every move in the same sampled worlds, and makes the one that pays best."""

    playouts: int = 200

    def choose(self, view):
        def payoff(move):
            runs = cc.simulate(view, self.playouts, bots.Heuristic(), move=move, seed=0, threads=1)
            return runs.payoffs[:, view.seat].mean()

        moves = view.legal_moves()
        return max(moves, key=payoff) if len(moves) > 1 else moves[0]


@dataclass
class Edge:
    visits: int = 0
    total: float = 0.0


@dataclass
class TreeSearch:
    """Information-set MCTS (Cowling, Powley and Whitehouse, 2012), with a node for each key."""

    simulations: int = 300
    exploration: float = 0.7  # for payoffs from -1 to 1

    def choose(self, view):
        moves = view.legal_moves()
        if len(moves) == 1:
            return moves[0]
        root, rng = defaultdict(Edge), random.Random(view.key())
        tree = {view.key(): root}
        for _ in range(self.simulations):
            self.simulate(tree, view.sample(rng.getrandbits(64)), view.seat, rng)
        return max(moves, key=lambda move: astuple(root[move]))

    def simulate(self, tree, world, seat, rng):
        """Walks down by UCB1, adds the first node that is new, and plays on in Rust."""
        path = []
        while seat is not None:
            key = world.view(seat).key()
            if key not in tree:
                tree[key] = defaultdict(Edge)
                break
            node = tree[key]
            move = self.select(node, world.legal_moves(seat))
            path.append((seat, node[move]))
            world.play(move, seat)
            seat = world.turn
        world.run(bots.Heuristic(rng.getrandbits(64)))
        for seat, edge in path:
            edge.visits += 1
            edge.total += world.payoffs[seat]

    def select(self, node, moves):
        log_visits = math.log(1 + sum(edge.visits for edge in node.values()))

        def bound(move):
            edge = node[move]
            if not edge.visits:
                return math.inf
            return edge.total / edge.visits + self.exploration * (log_visits / edge.visits) ** 0.5

        return max(moves, key=bound)


if __name__ == "__main__":
    for bot in (FlatMonteCarlo(), TreeSearch()):
        result = cc.arena(cc.game("durak"), bot, bots.Heuristic(), deals=20, seed=0)
        print(f"{bot} against Heuristic: {result}")
