"""Random networks, and the same arithmetic in numpy. The tests and the benchmarks both use them."""

import itertools

import numpy as np

from cardcore import rl


def random_layers(game, hidden=(24,), seed=0, values=False):
    rng = np.random.default_rng(seed)
    widths = [*game.tensor_shape, *hidden, game.num_moves + values * game.players]
    return [
        (np.float32(rng.normal(0, (2 / ins) ** 0.5, (ins, outs))), rng.random(outs, np.float32) / 9)
        for ins, outs in itertools.pairwise(widths)
    ]


def random_network(game, hidden=(24,), seed=0, values=False):
    return rl.Network(game, random_layers(game, hidden, seed, values))


def forward(layers, tensors):
    for weights, bias in layers[:-1]:
        tensors = np.maximum(tensors @ weights + bias, 0)
    return tensors @ layers[-1][0] + layers[-1][1]


class NumpyBot:
    """Makes the legal move with the highest logit, as a user would write it."""

    def __init__(self, layers):
        self.layers = layers

    def choose(self, view):
        moves = view.legal_moves()
        if len(moves) == 1:
            return moves[0]
        return moves[forward(self.layers, view.tensor())[[move.id for move in moves]].argmax()]
