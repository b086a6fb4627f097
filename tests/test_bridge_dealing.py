"""Deals that meet constraints."""

import collections
import itertools
import math

import pytest
from scipy import stats

import cardcore as cc
from cardcore import bridge
from cardcore.bridge import Constraint


def assert_frequencies(seen, weights):
    assert set(seen) <= set(weights)
    scale = sum(seen.values()) / sum(weights.values())
    result = stats.chisquare([seen[key] for key in weights], [w * scale for w in weights.values()])
    assert result.pvalue > 1e-4


def hands_with(shape, least, most):
    ways = collections.Counter({0: 1})
    for length in shape:
        suit = collections.Counter()
        for count in range(min(length, 4) + 1):
            for honours in itertools.combinations((1, 2, 3, 4), count):
                suit[sum(honours)] += math.comb(9, length - count)
        ways = sum(
            (collections.Counter({a + b: n * m for b, m in suit.items()}) for a, n in ways.items()),
            collections.Counter(),
        )
    return sum(ways[points] for points in range(least, most + 1))


def test_the_shapes_and_points_of_a_no_trump_opening_have_their_exact_odds(sized):
    hands = [
        deal["N"] for deal in bridge.deals(sized(8000, 30_000), north="15-17 balanced", seed=1)
    ]
    shapes = {
        s
        for pattern in ((4, 3, 3, 3), (4, 4, 3, 2), (5, 3, 3, 2))
        for s in itertools.permutations(pattern)
    }
    assert_frequencies(
        collections.Counter(h.shape for h in hands), {s: hands_with(s, 15, 17) for s in shapes}
    )
    by_points = {n: sum(hands_with(shape, n, n) for shape in shapes) for n in (15, 16, 17)}
    assert_frequencies(collections.Counter(hand.hcp for hand in hands), by_points)


def test_every_deal_that_meets_several_constraints_is_equally_likely():
    whole = bridge.Deal("N:AKQJ.T98.765.432 T98.765.432.AKQJ 765.432.AKQJ.T98 432.AKQJ.T98.765")
    loose = cc.cards("AS 9H 7D 9S QC 5S KD 2H")
    texts = {"north": "7-12 3-4S", "east": "9+ 2-3H", "south": "3+D"}
    fixed = {
        seat: [card for card in whole[seat] if card not in loose]
        for seat in ("north", "east", "south", "west")
    }
    wanted = {seat: Constraint(texts.get(seat, ""), cards=cards) for seat, cards in fixed.items()}
    every = set()
    for order in itertools.permutations(range(8)):
        if (
            order[0] < order[1] < order[2]
            and order[3] < order[4]
            and order[5] < order[6] < order[7]
        ):
            shares = [order[:3], order[3:5], order[5:], ()]
            deal = bridge.Deal(
                [
                    [*cards, *(loose[at] for at in share)]
                    for cards, share in zip(fixed.values(), shares, strict=True)
                ]
            )
            if all(deal[seat] in constraint for seat, constraint in wanted.items()):
                every.add(deal)
    assert 50 < len(every) < 400
    assert_frequencies(
        collections.Counter(bridge.deals(20_000, seed=2, **wanted)), dict.fromkeys(every, 1)
    )


@pytest.mark.parametrize(
    "wanted",
    [
        {"north": "10S", "south": "10+H 5-"},
        {"west": "37"},
        {"north": "13C", "east": "13D", "south": "13H"},
        {"north": "20", "south": "20"},
        {"east": "4441/5440 SAK H2", "south": "5+S 8+"},
    ],
    ids=str,
)
def test_rare_hands_are_dealt_directly(wanted, sized):
    deals = bridge.deals(sized(1, 5), seed=1, **wanted)
    assert deals == bridge.deals(len(deals), seed=1, **wanted)
    for deal, (seat, text) in itertools.product(deals, wanted.items()):
        assert bridge.Deal(str(deal))[seat] in Constraint(text)


def test_a_seed_turns_to_implied_points_only_when_the_tries_run_out(monkeypatch):
    weak, real = {"north": "6-", "east": "6-", "south": "6-", "seed": 1}, cc._core.wished_deals
    implied = bridge.deals(**weak, west="22+")
    assert bridge.deals(**weak) != implied

    def impatient(wishes, count, seed):
        if wishes[3][0] == 0:
            raise cc.OptionError("No deal met that.")
        return real(wishes, count, seed)

    monkeypatch.setattr(cc._core, "wished_deals", impatient)
    assert bridge.deals(**weak) == implied


def test_text_and_keywords_say_the_same():
    assert Constraint("15 - 17 HCP, 5+ spades, 0-1♥ SAK") == Constraint(
        hcp=(15, 17), spades=range(5, 14), hearts=(0, 1), cards="AS KS"
    )
    assert Constraint("4=4=4=1") == Constraint(shape=lambda lengths: lengths == (4, 4, 4, 1))
    assert Constraint("4333/4432/5-3-3-2") == Constraint(shape="balanced")
    hand = bridge.Deal.random(1)["N"]
    assert bridge.deals(north=hand)[0]["N"] == bridge.deals(north=str(hand))[0]["N"] == hand


@pytest.mark.parametrize(
    ("wanted", "words"),
    [
        ({"north": "25+", "south": "16+"}, "the deck has 40"),
        ({"north": "13S", "south": "31+"}, "the deck has 40"),
        (dict.fromkeys(("north", "east", "south", "west"), "9-"), "the deck has 40"),
        ({"north": "7+S", "south": "7+S"}, "shapes do not fit"),
        ({"north": "7S 7H"}, "lengths"),
        ({"north": "balanced 6S"}, "lengths"),
        ({"north": "38+"}, "points"),
        ({"north": "10S 0"}, "North has those points and that shape"),
        ({"north": "AS", "east": "SA"}, "AS is wanted in two hands"),
        ({"north": "0S AS"}, "North has that shape"),
        ({"north": "4444"}, "16 cards"),
        ({"north": "strong"}, "Cannot read 'STRONG'"),
        ({"north": "17-15"}, "backwards"),
    ],
    ids=str,
)
def test_an_impossible_request_is_refused_with_why(wanted, words):
    with pytest.raises(cc.CardcoreError, match=words):
        bridge.deals(1, **wanted)
