"""A way past each limit. Run as a program, it tries them all, and prints what each raised."""

import functools
import io
import itertools
import json
import sys

import numpy as np

import cardcore as cc
from cardcore import bots, bridge, rl

GAME, BOT = cc.game("hearts"), bots.Random()
SAVED = GAME.deal(1).to_json()
BOARD = '[Board "1"]\n[Dealer "N"]\n'


class Endless(io.RawIOBase):
    """A file that opens with `head` and then repeats `piece` for ever."""

    def __init__(self, head, piece):
        self.head, self.piece = head, piece

    def read(self, size):
        head, self.head = self.head, ""
        return (head + self.piece * (size // len(self.piece))).encode()


def with_moves(moves):
    return SAVED.replace('"moves":[]', f'"moves":[{moves}]')


def load_a_sparse_file():
    with open("huge.json", "wb") as file:
        file.truncate(4 << 30)
    cc.load("huge.json")


def network_of(*widths):
    zeros = functools.partial(np.zeros, dtype=np.int8)
    sizes = [*GAME.tensor_shape, *widths, GAME.num_moves]
    rl.Network(GAME, ((zeros(shape), zeros(shape[1])) for shape in itertools.pairwise(sizes)))


# By the row of docs/limits.md that states the limit.
EXCESSES = {
    "Size of a saved game": [load_a_sparse_file],
    "Moves in a saved deal": [
        lambda: cc.from_json(with_moves('[0,"2C"],' * 2_100_000 + "0")),
        lambda: cc.from_json(with_moves("0," * 7 * 10**6 + "0").encode()),
    ],
    "Moves in a deal": [lambda: cc.game("klondike", max_moves=10**6 + 1)],
    "Deals in a match": [lambda: cc.match("durak", deals=1001)],
    "Characters in one board": [
        lambda: bridge.read(Endless(BOARD, "x")),
        lambda: bridge.read(Endless(BOARD, "x" * 999 + "\n")),
        lambda: bridge.read(Endless("md|3|nt|", "x")),
        lambda: bridge.read(Endless("md|3|", f"nt|{'x' * 999}|")),
    ],
    "Characters in a file of travellers": [
        lambda: bridge.read_travellers(Endless("Board,NS,EW,Score\n", "1,1,2,50\n"))
    ],
    "Tags in a board": [lambda: bridge.read(Endless(BOARD, '[Note "1:"]\n'))],
    "Calls and cards": [
        lambda: bridge.parse(BOARD + '[Auction "N"]\n' + "X " * 5000),
        lambda: bridge.parse("md|3|" + "pc|SA|" * 5000),
    ],
    "Cards in one text": [lambda: cc.cards("AS " * 10**6), lambda: cc.Deck(iter(lambda: "AS", 0))],
    "`simulations`": [lambda: bots.ISMCTS(2 * 10**9 + 1), lambda: bots.Expert(10**12)],
    "`samples`": [lambda: bots.PIMC(100_001)],
    "Positions in an evaluator's": [lambda: bots.ISMCTS(evaluator=print, batch=16_385)],
    "`threads`": [
        lambda: bots.ISMCTS(threads=1025),
        lambda: cc.simulate(GAME, threads=1025),
        lambda: rl.VectorEnv(GAME, threads=1025),
        lambda: bridge.dd_table(bridge.Deal.random(1), threads=1025),
    ],
    "`num_envs`": [lambda: rl.VectorEnv(GAME, 262_145)],
    "Layers of a network": [lambda: network_of(*[4] * 16)],
    "Weights of a network": [lambda: network_of(4097, 4096), lambda: network_of(4000, 4100)],
    "`positions`": [lambda: rl.VectorEnv(GAME, positions=itertools.repeat(GAME.deal(1)))],
    "`deals` of `simulate`": [
        lambda: cc.simulate(GAME, 10**8 + 1),
        lambda: cc.arena(GAME, BOT, BOT, 10**8 + 1),
        lambda: cc.tournament(GAME, {"a": BOT, "b": BOT}, 10**8 + 1),
    ],
    "Bots in a tournament": [lambda: cc.tournament(GAME, dict.fromkeys(map(str, range(201)), BOT))],
    "`deals` of `rl.self_play`": [lambda: rl.self_play(GAME, bots.ISMCTS(), 10**6 + 1)],
    "`deals` of `rl.train`": [lambda: rl.train(cc.game("durak"), "weights", 10**9 + 1)],
    "Deals from `bridge.deals`": [lambda: bridge.deals(10**7 + 1)],
    "Boards in hand records": [lambda: cc.pictures.html(itertools.repeat(bridge.Deal.random(1)))],
    "nested too deeply": [
        lambda: cc.from_json(with_moves("[" * 10**5 + "]" * 10**5)),
        lambda: cc.from_json("[" * 10**6),
    ],
    "no memory": [
        lambda: cc.from_json(with_moves("[[]]," * 13 * 10**6 + "0")),
        lambda: cc.simulate(GAME, 10**8),
        lambda: rl.VectorEnv(cc.game("spider"), 200_000).reset(),
    ],
    "never closed": [lambda: bridge.read(Endless(BOARD + "{", "x" * 999 + "\n"))],
}


def refusal(attempt):
    try:
        attempt()
    except cc.CardcoreError as error:
        return str(error)
    return "It was accepted."


if __name__ == "__main__":
    json.dump({row: list(map(refusal, ways)) for row, ways in EXCESSES.items()}, sys.stdout)
