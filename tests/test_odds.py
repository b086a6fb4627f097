"""A view's odds, against enumeration by the plain rules and against its own samples."""

import collections
import itertools
import pickle
import random

import numpy as np
import pytest

import cardcore as cc
from tables import EVERY_INFO, TITLED, every_game, positions, reference_of, saved_start, texts
from test_sampling import every_story, hands_of, replayed, splits


def chances(view, place):
    column = view.odds()[:, view.places.index(place)]
    return dict(zip(texts(view.game.deck), column, strict=True))


def assert_hands_match(view, worlds, within=1e-12):
    """`worlds` counts each tuple of hands."""
    for seat in range(view.game.players):
        held = collections.Counter()
        for hands, count in worlds.items():
            held.update(dict.fromkeys(hands[seat], count))
        expected = {card: held[card] / worlds.total() for card in texts(view.game.deck)}
        assert chances(view, f"hand {seat}") == pytest.approx(expected, abs=within)


@pytest.mark.parametrize(
    ("game", "hands", "moves", "secret"),
    [
        (cc.game("socks", players=3), ["9C 6D 7D", "8C 7C 8H", "6H 7H AD"], "9C,8C,6H", []),
        (
            cc.game("joker", players=3, round="gold"),
            ["BJ 2C 3C 4C", "9S 5S KH 2D", "QD QH 3D 4H"],
            "BJ highest,9S,QD",
            [],
        ),
        (cc.game("three_leaves"), ["6C 7C", "8S 9D TH"], "discard 9D,6C,8S", [0]),
        (
            cc.game("kings", titles=TITLED),
            ["6C 7C", "8D 9S", "TS KH", "AS 6H"],
            "give TS,give 8D,give KH,give 6H",
            [1, 3],
        ),
    ],
    ids=["socks", "joker", "three leaves", "tribute"],
)
def test_trick_odds_are_those_of_every_history(game, hands, moves, secret):
    start = {"hands": hands, "stock": "JC", "trump": "S"}
    state = game.deal(**start)
    state.play_all(moves.split(","))
    start["dealer"] = saved_start(state)["dealer"]
    hidden = " ".join([*hands[1:], "JC"]).split()
    from_the_end = {len(state.history) - index for index in secret}
    worlds = collections.Counter()
    for rest in splits(hidden, [len(hand.split()) for hand in hands[1:]]):
        plain = reference_of(game, start | {"hands": [hands[0], *map(" ".join, rest)]})
        worlds.update(map(hands_of, every_story(plain, state.history, from_the_end)))
    assert len(worlds) > 1
    assert_hands_match(state.view(0), worlds)


def worlds_of(state, hands, stock, below=()):
    """Every deal of the other hands and the stock that gives seat 0 the same play and cards."""
    start = saved_start(state)
    hidden = " ".join([*hands[1:], stock]).split()
    worlds = collections.Counter()
    for rest in splits(hidden, [len(hand.split()) for hand in hands[1:]]):
        for order in itertools.permutations(set(hidden).difference(*rest)):
            dealt = {"hands": [hands[0], *map(" ".join, rest)], "stock": " ".join([*order, *below])}
            plain = reference_of(state.game, start | dealt)
            plain = plain.turn == state.history[0].seat and replayed(plain, state.history)
            if plain and set(plain.hands[0]) == set(texts(state.hands[0])):
                worlds[hands_of(plain)] += 1
    return worlds


def test_durak_odds_allow_for_a_card_that_may_have_been_dealt_or_drawn():
    hands, stock = ["7C 9S TD JD QD KD", "8C TH JH 9D QH KH"], "KC 6S 7S AS"
    state = cc.game("durak").deal(hands=hands, stock=f"{stock} 8S")
    state.play_all(["7C", "pass", "8C/7C", "pass", "9D", "pass"])
    assert_hands_match(state.view(0), worlds_of(state, hands, stock, ["8S"]))


def test_approximate_odds_are_near_the_true_ones():
    hands, stock = ["6C KC", "9C", "8D"], "TD 7D JC 8H"
    state = cc.game("chukhny", players=3).deal(hands=hands, stock=stock, first=0)
    state.play_all(["6C", "draw", "draw", "7D", "8D"])
    assert_hands_match(state.view(0), worlds_of(state, hands, stock), within=0.04)


def true_odds(state, seat):
    """What the seat is told of each card's real place."""
    view, deck = state.view(seat), texts(state.game.deck)
    odds = view.odds()
    return {
        card: odds[deck.index(card), view.places.index(place)]
        for place, cards in state.zones.items()
        for card in texts(cards)
    }


def test_fofany_is_not_sure_of_cards_that_lie_elsewhere():
    state = cc.game("fofany").deal(1)
    state.play_all(f"draw {n}" for n in (1, 2, 0, 2, 0, 1, 1, 1, 1, 0, 0, 1, 0, 0))
    assert min(true_odds(state, 2).values()) > 0.05
    assert any(state.view(2).sample(seed).hands == state.hands for seed in range(300))


@pytest.mark.parametrize(
    ("name", "players"), [("fofany", 4), ("millers", 6), ("chukhny", 4), ("eroshki", 4)]
)
def test_approximate_odds_never_rule_out_a_true_place(name, players, sized):
    game, rng = cc.game(name, players=players), random.Random(1)
    for seed in range(sized(4, 5000)):
        state = game.deal(seed)
        while not state.is_over and len(state.history) < 400:
            state.play(rng.choice(state.legal_moves()))
        for _ in range(rng.randrange(len(state.history) + 1)):
            state.undo()
        assert min(true_odds(state, rng.randrange(players)).values()) > 0


def test_a_limit_on_a_whole_hand_is_counted_exactly():
    view = cc.game("durak", deck=24, redeal=True).deal(seed=3, first=0).view(0)
    unseen = [card for card, chance in chances(view, "stock").items() if chance]
    fair = [
        hand
        for hand in itertools.combinations(unseen, 6)
        if max(collections.Counter(card[1] for card in hand).values()) <= 4
    ]
    worlds = collections.Counter((tuple(texts(view.hand)), hand) for hand in fair)
    assert len({round(chances(view, "hand 1")[card], 9) for card in unseen}) > 1
    assert_hands_match(view, worlds)


@every_game
def test_odds_fit_the_zones_and_allow_the_truth(game):
    for state in itertools.islice(positions(game, 1, share=0.03), 1, 2):
        view = state.view(game.players - 1)
        odds, zones = view.odds(), view.to_dict()["zones"]
        deck = np.array(texts(game.deck))
        assert view.places == [zone["name"] for zone in zones]
        assert odds.min() >= 0
        assert odds.sum(axis=1) == pytest.approx(np.ones(len(deck)))
        assert odds.sum(axis=0) == pytest.approx([zone["count"] for zone in zones])
        for column, zone in zip(odds.T, zones, strict=True):
            sure = collections.Counter(deck[column == 1])
            assert collections.Counter(zone["cards"] + zone["known"]) <= sure
        for seat, hand in enumerate(state.hands):
            his = odds[:, [zone["owner"] == seat for zone in zones]].sum(axis=1)
            assert all(his[deck == card].sum() > 0 for card in texts(hand))


@pytest.mark.parametrize("name", ["chukhny", "fofany"])
def test_odds_fit_the_zones_at_a_table_so_full_that_the_draws_miss_places(name):
    test_odds_fit_the_zones_and_allow_the_truth(cc.game(name, players=15))


@pytest.mark.parametrize(
    "game",
    [
        cc.game("hearts"),
        cc.game("durak", players=4, redeal=True),
        cc.game("durak", players=6, redeal=True),
        cc.game("bulk", players=5, form="open"),
        cc.game("joker", players=6),
    ],
    ids=repr,
)
def test_samples_come_up_as_often_as_the_odds_say(game):
    view = next(itertools.islice(positions(game, 2, share=0.1), 2, None)).view(0)
    held = collections.Counter(card for n in range(3000) for card in texts(view.sample(n).hands[1]))
    drawn = {card: held[card] / 3000 for card in texts(game.deck)}
    assert chances(view, "hand 1") == pytest.approx(drawn, abs=0.045)


@pytest.mark.parametrize("info", EVERY_INFO, ids=lambda info: info.id)
def test_odds_depend_on_the_view_alone(info):
    view = next(itertools.islice(positions(cc.game(info.id), 3, share=0.2), 1, None)).view(0)
    for same in (view.sample(1).view(0), pickle.loads(pickle.dumps(view))):
        assert np.array_equal(view.odds(), same.odds())


def test_twins_share_the_odds_that_are_left():
    view = cc.game("spider", suits=4).deal(seed=1).view(0)
    zones = view.to_dict()["zones"]
    seen = collections.Counter(card for zone in zones for card in zone["cards"])
    hidden = np.array([zone["count"] * (not zone["visible"]) for zone in zones])
    assert 1 in seen.values()
    for card, row in zip(texts(view.game.deck), view.odds(), strict=True):
        if seen[card]:
            assert card in zones[row.argmax()]["cards"]
            assert row.max() == 1
            seen[card] -= 1
        else:
            assert row == pytest.approx(hidden / 94)
