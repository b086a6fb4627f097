"""The engine against the plain rules in reference/, move for move."""

import importlib
import json
import math
import random

import pytest

import cardcore as cc
from tables import (
    EVERY_INFO,
    filled_zones,
    player_counts,
    positions,
    random_dealer,
    random_game,
    reference_of,
    saved_start,
    some_move,
    texts,
)

TRICKS = ("hearts", "joker", "tricks", "bridge")


def deals_for(info, players):
    if info.id == "durak":
        # 10,000 in all. Random deals at a large table are long.
        return {2: 4000, 3: 2500, 4: 1500, 5: 800, 6: 600, 7: 300, 8: 300}[players]
    if players == 1:
        return 1000
    if info._mechanics in TRICKS:
        return 500 if info.id == "trick_game" else 2000
    return 2000 / len(player_counts(info))


def any_but_resigning(legal, rng):
    return rng.choice(legal[:-1] if legal[-1].kind == "resign" else legal)


def assert_same_play(state, plain, rng):
    """The engine plays first, since the plain rules must be told what chance picked."""
    steered, trail = rng.random() < 0.9, []
    while not state.is_over:
        seat = rng.choice(actors := state.actors)
        legal = state.legal_moves(seat)
        trail.append((state.turn, actors, state.scores, set(texts(legal))))
        state.play(some_move(state, seat, rng) if steered else any_but_resigning(legal, rng), seat)
    moves = json.loads(state.to_json())["moves"]
    for before, (seat, move, *picks) in zip(trail, moves, strict=True):
        assert before == (plain.turn, plain.actors, plain.scores, plain.legal_moves(seat))
        plain.play(seat, move, *map(str.split, picks))
    assert (None, [], state.ending, state.scores) == (
        plain.turn,
        plain.actors,
        plain.ending,
        plain.scores,
    )
    assert state.payoffs == pytest.approx(plain.payoffs)
    if state.game.players == 1:
        assert filled_zones(state) == plain.zones()
    arrange = list if state.game._info._mechanics in ("giveaway", "drunkard", "shops") else sorted
    assert [arrange(texts(hand)) for hand in state.hands] == list(map(arrange, plain.hands))


@pytest.mark.parametrize(
    ("info", "players"),
    [
        pytest.param(info, players, id=f"{info.id}-{players}")
        for info in EVERY_INFO
        for players in player_counts(info)
    ],
)
def test_random_deals_agree_across_options(info, players, sized):
    rng, at_a_time = random.Random(players), sized(1, 5)
    for _ in range(math.ceil(deals_for(info, players) * sized(0.012, 1) / at_a_time)):
        game = random_game(
            info,
            rng,
            players=players,
            max_moves=rng.choice([1500] * sized(0, 3) + [sized(250, 600)] * 16 + [20]),
        )
        if game.options.get("trumps") == "turned" and not game.deal(0).stock:
            # With no card left to turn, the dealer's last is shown.
            game = cc.game(info.id, **game.options | {"trumps": "dealer"})
        for _ in range(at_a_time):
            dealer = random_dealer(game, rng)
            state = game.deal(rng.getrandbits(64), dealer=dealer)
            start = saved_start(state)
            if rng.random() < 0.3:
                deck = rng.sample(start["deck"].split(), k=len(start["deck"].split()))
                state = game.deal(1, deck=deck, dealer=dealer)
                start = {"deck": " ".join(deck), "dealer": dealer}
            assert_same_play(state, reference_of(game, start), rng)


def covering_position(game, rng):
    cards = texts(game.deck.shuffled(rng.getrandbits(64)))
    all_dealt = game.id == "your_trumps" or game.options.get("form") == "open"
    stock = [cards.pop() for _ in range(0 if all_dealt else rng.choice([0, 0, 1, 2, 4]))]
    most = min(4, len(cards) // game.players)
    sizes = [rng.randint(1 if stock or seat < 2 else 0, most) for seat in range(game.players)]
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


def small_hands(game, rng, least, most, cards=None):
    """The hands, and the cards that are left."""
    cards = cards or texts(game.deck.shuffled(rng.getrandbits(64)))
    most = min(most, len(cards) // game.players)
    sizes = [rng.randint(max(least, seat < 2), most) for seat in range(game.players)]
    return [" ".join(cards.pop() for _ in range(size)) for size in sizes], cards


def stocked_position(least, most, stocks):
    def position(game, rng):
        hands, rest = small_hands(game, rng, least, most)
        return {"hands": hands, "stock": " ".join(rest[: rng.choice(stocks)])}

    return position


def gypsy_position(game, rng):
    cards = [card for card in texts(game.deck.shuffled(rng.getrandbits(64))) if card != "QS"]
    hands, _ = small_hands(game, rng, 0, 3, cards)
    hands[rng.randrange(game.players)] += " QS"
    return {"hands": hands, "trump": rng.choice("CDHS")}


def fofany_position(game, rng):
    cards = texts(sorted(game.deck.shuffled(rng.getrandbits(64)), key=lambda card: card.rank))
    pairs = rng.sample([cards[at : at + 2] for at in range(0, len(cards), 2)], rng.randint(1, 9))
    hidden, *dealt = (card for pair in pairs for card in pair)
    hands = [""] * game.players
    for card in dealt:
        hands[rng.randrange(game.players)] += f" {card}"
    return {"hands": hands} | rng.choice([{}, {"stock": hidden}])


def bridge_position(game, rng):
    size = rng.choice([1, 4, 13]) if game.options["contract"] else 13
    return {"hands": small_hands(game, rng, size, size)[0]}


POSITIONS = {
    "bridge": bridge_position,
    "hearts": hearts_position,
    "joker": trick_position,
    "tricks": trick_position,
    "chukhny": stocked_position(0, 3, [0, 1, 2, 6]),
    "gypsy": gypsy_position,
    "giveaway": stocked_position(0, 9, [0]),
    "drunkard": stocked_position(1, 4, [0, 2]),
    "shops": stocked_position(0, 3, [1, 5, 52, 52]),
    "butterfly": stocked_position(3, 3, [2, 10, 25, 52]),
    "eroshki": stocked_position(3, 3, [0]),
    "fofany": fofany_position,
}


@pytest.mark.parametrize(
    "info", [info for info in EVERY_INFO if player_counts(info) != (1,)], ids=lambda info: info.id
)
def test_given_positions_agree(info, sized):
    rng = random.Random(info.id)
    # A game whose positions are unlike any here has a `random_position` beside its plain rules.
    own = getattr(importlib.import_module(f"reference.{info.id}"), "random_position", None)
    position = own or POSITIONS.get(info._mechanics, covering_position)
    for _ in range(sized(12, 200)):
        game = random_game(info, rng, max_moves=300)
        for _ in range(sized(1, 5)):
            start = position(game, rng) | {"dealer": random_dealer(game, rng)}
            if rng.random() < 0.5:
                start["first"] = rng.randrange(game.players)
            state = game.deal(1, **start)
            assert_same_play(state, reference_of(game, start), rng)
            assert cc.from_json(state.to_json()).view(0) == state.view(0)
            if state.history:
                state.undo()
            assert state.view(1).sample(seed=0).view(1) == state.view(1)


@pytest.mark.parametrize(("name", "width"), [("klondike", 7), ("spider", 10)])
def test_a_patience_given_as_a_position_is_the_deal_that_reached_it(name, width, sized):
    """The plain rules take no columns, but they agree with that deal."""
    game = cc.game(name, max_moves=200)
    for seed in range(sized(3, 100)):
        for state in positions(game, seed, share=0.1):
            if state.is_over:
                continue
            zones = {zone: texts(cards) for zone, cards in state.zones.items()}
            columns = [
                "|".join(" ".join(zones[f"{part} {n}"][::-1]) for part in ("beneath", "column"))
                for n in range(width)
            ]
            rest = {zone: zones[zone] for zone in ("stock", "waste") if zone in zones}
            given = game.deal(columns=columns, **rest)
            assert given.legal_moves() == state.legal_moves()
            for zone in zones:
                assert zone.startswith("foundation") or given.zones[zone] == state.zones[zone]
