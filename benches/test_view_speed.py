"""What a frontend pays for a view, beside what a move costs."""

import random

import cardcore as cc

HEARTS = cc.game("hearts")


def test_to_dict_at_the_dearest_point_of_a_deal(rate):
    # The dict grows with the tricks played, so the last card is where it is largest.
    views = []
    for seed in range(20):
        state, rng = HEARTS.deal(seed), random.Random(seed)
        for _ in range(63):
            state.play(rng.choice(state.legal_moves()))
        views.append(state.view(state.turn))

    def describe():
        for view in views * 10:
            view.to_dict()

    rate(describe, {"dearest dicts": 10 * len(views)})


def test_random_moves_from_python(rate):
    dealt, choice = [HEARTS.deal(seed) for seed in range(200)], random.Random(0).choice

    def play():
        for start in dealt:
            state = start.copy()
            for _ in range(64):
                state.play(choice(state.legal_moves()))

    rate(play, {"hundreds of moves": len(dealt) * 64 / 100})
