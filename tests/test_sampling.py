"""Sampled worlds against enumeration by the plain rules."""

import collections
import copy
import itertools
import math
import random

import numpy as np
import pytest

import cardcore as cc
from reference import durak, hearts
from tables import TITLED, positions, reference_of, saved_start, texts


def assert_frequencies(view, weights, describe, each=60):
    total = sum(weights.values())
    draws = each * len(weights)
    seen = collections.Counter(describe(view.sample(seed)) for seed in range(draws))
    assert set(seen) <= set(weights)
    expected = {world: draws * weight / total for world, weight in weights.items()}
    chi_squared = sum((seen[world] - count) ** 2 / count for world, count in expected.items())
    freedom = len(weights) - 1
    assert freedom > 0
    assert chi_squared < freedom + 4.5 * math.sqrt(2 * freedom)


def hands_of(deal):
    return tuple(frozenset(texts(hand)) for hand in deal.hands)


def replayed(deal, history):
    try:
        for seat, move in history:
            deal.play(seat, str(move))
    except ValueError:
        return None
    return deal


def splits(cards, sizes):
    if not sizes:
        yield []
        return
    for hand in itertools.combinations(cards, sizes[0]):
        for rest in splits([card for card in cards if card not in hand], sizes[1:]):
            yield [list(hand), *rest]


@pytest.mark.parametrize(
    ("hands", "moves"),
    [
        # Seat 1 has no clubs and seat 2 no diamonds.
        (["3C 4D 5S 6S", "7D 8D 9S TS", "4C 5C JS 2H", "6C 7C 9D 3H"], "3C 9S 4C 6C 9D 4D 7D 2H"),
        # One void, and a trick under way.
        (["3C 4D 5S", "7D 8D 9S", "4C 5C JS", "6C 7C 9D"], "3C 9S"),
        # Seat 1 leads an unbroken heart, so he has nothing else.
        (["3C 4D 5S 2H", "AC 8H 9H TH", "4C 5C JH QH", "6C 7C 9D KH"], "3C AC 4C 6C 8H"),
    ],
)
def test_hearts_worlds_are_uniform(hands, moves):
    game = cc.game("hearts", passing="none")
    state = game.deal(hands=hands, first=0)
    state.play_all(moves.split())
    played = [[str(move) for seat, move in state.history if seat == s] for s in range(4)]
    hidden = [card for hand in state.hands[1:] for card in texts(hand)]
    weights = {}
    for rest in splits(hidden, [len(hand) for hand in state.hands[1:]]):
        dealt = [hands[0].split(), *(a + b for a, b in zip(played[1:], rest, strict=True))]
        if plain := replayed(hearts.Deal(game.options, 3, hands=dealt, first=0), state.history):
            weights[hands_of(plain)] = 1
    assert hands_of(state) in weights
    assert_frequencies(state.view(0), weights, hands_of)


@pytest.mark.parametrize(
    "moves",
    [
        [],
        # Seat 1 draws cards that the shown trump says nothing about.
        ["7C", "pass", "8C/7C", "pass"],
        # He then plays a card that may be from his first hand or from the draw.
        ["7C", "pass", "8C/7C", "pass", "9D", "pass"],
    ],
)
def test_durak_worlds_are_uniform_over_deals(moves):
    game = cc.game("durak")
    mine = ["7C", "9S", "TD", "JD", "QD", "KD"]
    fixed = ["8C", "TH", "JH"]
    hidden = ["9D", "QH", "KH", "6S", "7S", "AS"]
    state = game.deal(hands=[mine, fixed + hidden[:3]], stock=["KC", *hidden[3:], "8S"])
    state.play_all(moves)
    view = state.view(0)
    assert [str(e.cards[0]) for e in view.events() if e.kind == "show"] == ["9S"]

    weights = collections.Counter()
    cards = [*fixed, *hidden, "KC"]
    for hand in itertools.combinations(cards, 6):
        for order in itertools.permutations(card for card in cards if card not in hand):
            plain = durak.Deal(game.options, 1, hands=[mine, list(hand)], stock=[*order, "8S"])
            plain = plain.turn == 0 and replayed(plain, state.history)
            if plain and set(plain.hands[0]) == set(texts(view.hand)):
                weights[hands_of(plain), tuple(plain.stock)] += 1
    assert_frequencies(view, weights, lambda w: (hands_of(w), tuple(texts(w.stock))), each=30)


def every_story(plain, history, secret):
    """The deals that the history can lead to, with each secret move made in every legal way."""
    if not history:
        yield plain
        return
    (seat, move), rest = history[0], history[1:]
    for choice in sorted(plain.legal_moves(seat)):
        if choice == str(move) or len(history) in secret:
            onward = copy.deepcopy(plain)
            onward.play(seat, choice)
            yield from every_story(onward, rest, secret)


@pytest.mark.parametrize(
    ("game", "hands", "moves", "secret"),
    [
        # Seat 1 cannot overtake, and seat 2 has neither clubs nor trumps.
        (cc.game("socks", players=3), ["9C 6D 7D", "8C 7C 8H", "6H 7H AD"], "9C,8C,6H", []),
        (cc.game("socks", players=3), ["6C 6D 7D", "9C AC 6S", "8C 7H AD"], "6C,9C,8C", []),
        # Each gives up his highest card.
        (
            cc.game("joker", players=3, round="gold"),
            ["BJ 2C 3C 4C", "9S 5S KH 2D", "QD QH 3D 4H"],
            "BJ highest,9S,QD",
            [],
        ),
        # A joker says nothing of the hand that plays it.
        (
            cc.game("joker", players=3, round="gold"),
            ["2C 3C 4C", "RJ 5C 2D", "3S 3D 6C"],
            "2C,RJ",
            [],
        ),
        # The dealer's discard is secret.
        (cc.game("three_leaves"), ["6C 7C", "8S 9D TH"], "discard 9D,6C,8S", [0]),
        # Tribute is the peasant's best card, and what he gets back is secret.
        (
            cc.game("kings", titles=TITLED),
            ["6C 7C", "8D 9S", "TS KH", "AS 6H"],
            "give TS,give 8D,give KH,give 6H",
            [1, 3],
        ),
    ],
    ids=["socks void", "socks overtake", "highest", "joker", "three leaves", "tribute"],
)
def test_trick_worlds_are_uniform_over_histories(game, hands, moves, secret):
    start = {"hands": hands, "stock": "JC", "trump": "S"}
    state = game.deal(**start)
    state.play_all(moves.split(","))
    start["dealer"] = saved_start(state)["dealer"]
    hidden = " ".join([*hands[1:], start["stock"]]).split()
    from_the_end = {len(state.history) - index for index in secret}
    weights = collections.Counter()
    for rest in splits(hidden, [len(hand.split()) for hand in hands[1:]]):
        plain = reference_of(game, start | {"hands": [hands[0], *map(" ".join, rest)]})
        weights.update(map(hands_of, every_story(plain, state.history, from_the_end)))
    assert hands_of(state) in weights
    assert_frequencies(state.view(0), weights, hands_of)


def test_in_the_dark_a_player_knows_neither_his_hand_nor_trumps():
    state = cc.game("joker", round="dark").deal(seed=1)
    view = state.view(0)
    assert (view.hand, view.trump, len(state.hands[0])) == ((), None, 9)
    assert len({card for seed in range(100) for card in view.sample(seed).hands[0]}) == 54
    state.play_all(["bid 1"] * 4)
    assert (state.view(0).hand, state.view(0).trump) == (state.hands[0], state.stock[-1].suit)


def test_a_player_who_failed_to_follow_clubs_never_gets_a_club():
    checked = 0
    for seed in range(20):
        for state in positions(cc.game("hearts"), seed, share=0.1):
            view = state.view(0)
            voids = {
                (play["seat"], trick["plays"][0]["card"][1])
                for trick in view.to_dict()["tricks"]
                for play in trick["plays"]
                if play["card"][1] != trick["plays"][0]["card"][1]
            }
            for world in map(view.sample, range(20)):
                for seat, suit in voids:
                    assert not [card for card in world.hands[seat] if card.suit == suit]
                    checked += suit == "C"
    assert checked > 1000


def test_passed_cards_stay_where_they_were_sent_and_the_two_of_clubs_with_the_leader():
    state = cc.game("hearts").deal(seed=4)
    for _ in range(12):
        state.play(state.legal_moves()[-1])
    seat = (state.turn + 1) % 4
    passed = {move.card for who, move in state.history if who == seat}
    for world in map(state.view(seat).sample, range(100)):
        assert passed <= set(world.hands[(seat + 1) % 4])
        assert cc.Card("2C") in world.hands[state.turn]


def test_cards_picked_up_stay_in_the_hand():
    state = cc.game("durak").deal(seed=1, first=0)
    led = state.legal_moves()[0]
    state.play_all([led, "pass", "take", "pass"])
    view = state.view(0)
    assert view.to_dict()["zones"][1]["known"] == [str(led)]
    assert all(led.card in view.sample(seed).hands[1] for seed in range(100))


@pytest.mark.parametrize("players", [2, 4, 6])
def test_with_redeals_no_sampled_hand_began_with_five_of_a_suit(players):
    def longest_suits(redeal):
        game = cc.game("durak", players=players, redeal=redeal)
        for state in itertools.islice(positions(game, 1, share=0.2), 4):
            view = state.view(0)
            for seed in range(400):
                deck = saved_start(view.sample(seed))["deck"].split()
                for seat in range(players):
                    hand = deck[seat : 6 * players : players]
                    yield max(collections.Counter(card[1] for card in hand).values())

    assert max(longest_suits(redeal=True)) == 4
    assert max(longest_suits(redeal=False)) >= 5


@pytest.mark.parametrize("players", [2, 5, 6])
def test_in_open_bulk_every_sampled_hand_began_with_a_trump(players):
    for state in positions(cc.game("bulk", players=players, form="open"), 1, share=0.3):
        for world in map(state.view(0).sample, range(40)):
            deck = saved_start(world)["deck"].split()
            assert all(state.trump in "".join(deck[seat::players])[1::2] for seat in range(players))


def test_other_seats_in_a_sample_keep_what_everyone_knows():
    game = cc.game("hearts", passing="none")
    state = game.deal(hands=["3C 4D 5S", "7D 8D 9S", "4C 5C JS", "6C 7C 9D"])
    state.play_all(["3C", "9S"])
    for seed in range(50):
        again = state.view(0).sample(seed).view(2).sample(seed)
        assert all(card.suit != "C" for card in again.hands[1])


def test_chukhny_worlds_are_close_to_uniform():
    game, hands, stock = cc.game("chukhny", players=3), ["6C KC", "9C", "8D"], "TD 7D JC 8H"
    state = game.deal(hands=hands, stock=stock, first=0)
    state.play_all(["6C", "draw", "draw", "7D", "8D"])
    weights = collections.Counter()
    for a, b, *rest in itertools.permutations(["9C", "8D", *stock.split()]):
        start = {"dealer": 2, "first": 0, "hands": [hands[0], a, b], "stock": " ".join(rest)}
        if deal := replayed(reference_of(game, start), state.history):
            weights[hands_of(deal)] += 1
    assert_frequencies(state.view(0), weights, hands_of)


@pytest.mark.parametrize(
    ("name", "players"), [("fofany", 4), ("eroshki", 3), ("chukhny", 5), ("millers", 6)]
)
def test_approximate_odds_come_true_as_often_as_they_say(name, players, sized):
    """Whether the next seat holds a card, in samples and in the deals themselves."""
    game, said, happened = cc.game(name, players=players), [], []
    for seed in range(sized(50, 120)):
        rng, state = random.Random(seed), game.deal(seed)
        for _ in range(rng.randrange(4, 12 * players)):
            if not state.is_over:
                state.play(rng.choice(state.legal_moves()))
        view = state.view(0)
        held = collections.Counter(card for n in range(20) for card in view.sample(n).hands[1])
        said += [held[card] / 20 for card in game.deck]
        happened += [card in state.hands[1] for card in game.deck]
    said, happened = np.array(said), np.array(happened)
    for chosen in (said < 0.2, said >= 0.2, said > 0.9):
        assert happened[chosen].mean() == pytest.approx(said[chosen].mean(), abs=0.08)
