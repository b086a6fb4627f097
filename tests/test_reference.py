"""The engine against the plain rules in reference/, move for move."""

import random

import pytest

import cardcore as cc
from tables import (
    EVERY_INFO,
    player_counts,
    random_dealer,
    random_game,
    reference_of,
    saved_start,
    some_move,
    texts,
)


def deals_for(info, players):
    if info.id == "durak":
        # 10,000 in all. Random deals at a large table are long.
        return {2: 4000, 3: 2500, 4: 1500, 5: 800, 6: 600, 7: 300, 8: 300}[players]
    if info.id in ("flocked", "king", "bulk", "your_trumps"):
        return -(-2000 // len(player_counts(info)))
    return 500 if info.id == "trick_game" else 2000


def assert_same_play(state, plain, rng):
    players = range(state.game.players)
    steered = rng.random() < 0.9
    while True:
        assert (state.turn, state.actors) == (plain.turn, plain.actors)
        assert (state.ending, state.scores) == (plain.ending, plain.scores)
        if state.is_over:
            break
        seat = rng.choice(state.actors)
        legal = state.legal_moves(seat)
        assert set(texts(legal)) == plain.legal_moves(seat)
        move = str(some_move(state, seat, rng) if steered else rng.choice(legal))
        state.play(move, seat)
        plain.play(seat, move)
    assert state.payoffs == pytest.approx(plain.payoffs)
    assert [set(texts(state.hands[s])) for s in players] == [set(plain.hands[s]) for s in players]


@pytest.mark.parametrize(
    ("info", "players"),
    [
        pytest.param(info, players, id=f"{info.id}-{players}")
        for info in EVERY_INFO
        for players in player_counts(info)
    ],
)
def test_random_deals_agree_across_options(info, players):
    rng = random.Random(players)
    for _ in range(deals_for(info, players) // 5):
        game = random_game(info, rng, players=players, max_moves=rng.choice([600] * 19 + [20]))
        if game.options.get("trumps") == "turned" and not game.deal(0).stock:
            # With no card left to turn, the dealer's last is shown.
            game = cc.game(info.id, **game.options | {"trumps": "dealer"})
        for _ in range(5):
            dealer = random_dealer(game, rng)
            state = game.deal(rng.getrandbits(64), dealer=dealer)
            start = saved_start(state)
            if rng.random() < 0.3:
                deck = rng.sample(start["deck"].split(), k=len(start["deck"].split()))
                state = game.deal(deck=deck, dealer=dealer)
                start = {"deck": " ".join(deck), "dealer": dealer}
            assert_same_play(state, reference_of(game, start), rng)


def covering_position(game, rng):
    cards = texts(game.deck.shuffled(rng.getrandbits(64)))
    all_dealt = game.id == "your_trumps" or game.options.get("form") == "open"
    stock = [cards.pop() for _ in range(0 if all_dealt else rng.choice([0, 0, 1, 2, 4]))]
    sizes = [rng.randint(1 if stock or seat < 2 else 0, 4) for seat in range(game.players)]
    start = {"hands": [" ".join(cards.pop() for _ in range(size)) for size in sizes]}
    if game.id == "your_trumps":
        return start
    return start | ({"stock": " ".join(stock)} if stock else {"trump": rng.choice("CDHS")})


def hearts_position(game, rng):
    hands = cc.Deck(52).shuffled(rng.getrandbits(64)).deal(4, rng.choice([1, 3, 8, 12, 13]))
    return {"hands": [" ".join(texts(hand)) for hand in hands]}


def trick_position(game, rng):
    cards = texts(game.deck.shuffled(rng.getrandbits(64)))
    size = rng.randint(1, 3)
    dealt_in = [bool(hand) for hand in game.deal(0).hands]
    start = {"hands": [" ".join(cards.pop() for _ in range(size * each)) for each in dealt_in]}
    if rng.random() < 0.5:
        start["stock"] = " ".join(cards[: rng.choice([0, len(cards) * (game.id != "trick_game")])])
    return start | (
        {} if game.options.get("round") == "no_trump" else {"trump": rng.choice("CDHS")}
    )


@pytest.mark.parametrize("info", EVERY_INFO, ids=lambda info: info.id)
def test_given_positions_agree(info):
    rng = random.Random(info.id)
    by_mechanics = {"hearts": hearts_position, "joker": trick_position, "tricks": trick_position}
    position = by_mechanics.get(info._mechanics, covering_position)
    for _ in range(200):
        game = random_game(info, rng)
        for _ in range(5):
            start = position(game, rng) | {"dealer": random_dealer(game, rng)}
            if rng.random() < 0.5:
                start["first"] = rng.randrange(game.players)
            state = game.deal(**start)
            assert_same_play(state, reference_of(game, start), rng)
            assert cc.from_json(state.to_json()).view(0) == state.view(0)
            state.undo()
            assert state.view(1).sample(seed=0).view(1) == state.view(1)
