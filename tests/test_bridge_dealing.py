"""Deals that meet constraints."""

import collections
import itertools
import math
import random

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

    def impatient(wishes, *rest):
        if wishes[3][0] == 0:
            raise cc.OptionError("No deal met that.")
        return real(wishes, *rest)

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
        ({"north": "15-17", "south": "0-5", "ns": "25+"}, "15 to 22 points, and their side"),
        ({"ns": "25+", "ew": "20+"}, "the deck has 40"),
        ({"ns": "8+H", "ew": "8+H"}, "shapes do not fit"),
        ({"north": "balanced", "south": "0-2H", "ns": "8+H"}, "shapes do not fit"),
        ({"ns": "14S"}, "No side has the lengths"),
        ({"ns": "balanced"}, "one hand, and not a side"),
        ({"ns": "AS", "east": "AS"}, "found none"),
        ({"north": "0-3 8+ controls"}, "found none"),
        ({"north": "balanced 0-5 0-4 losers"}, "found none"),
        (dict.fromkeys(("north", "south", "west"), "good S"), "found none"),
        ({"north": "7+ controls", "west": "6+ controls"}, "found none"),
        ({"north": "1 HJ", "east": "1 SJ", "south": "3 0 controls 0 of top 3 S 13S"}, "No deal"),
        ({"north": "0 4333", "east": "1 13S or 13H"}, "No deal"),
        ({"north": "4H or"}, "between two things"),
        ({"north": "(4H or 4S"}, "brackets"),
        ({"north": "(" * 400 + ")" * 400}, "at most 8 deep"),
        ({"where": lambda deal: False, "tries": 100}, "refused 100 deals in a row"),
        ({"where": "yes"}, "a function"),
    ],
    ids=lambda value: value if isinstance(value, str) else "-".join(value),
)
def test_an_impossible_request_is_refused_with_why(wanted, words):
    with pytest.raises(cc.CardcoreError, match=words):
        bridge.deals(1, **wanted)


def plain_deals(count):
    """Shuffled by Python, and valued here: each hand's points, controls and lengths."""
    rng = random.Random(1)
    deck = list(range(52))
    for _ in range(count):
        rng.shuffle(deck)
        yield [
            (
                sum(max(card % 13 - 8, 0) for card in hand),
                sum(max(card % 13 - 10, 0) for card in hand),
                [sum(card // 13 == suit for card in hand) for suit in range(4)],
            )
            for hand in (deck[:13], deck[13:26], deck[26:39])
        ]


SIDE_CASES = {
    "a game in hearts": (
        {"north": "12-17 semibalanced", "ns": "23+ 8+H"},
        lambda n, e, s: (
            12 <= n[0] <= 17
            and 2 <= min(n[2]) <= max(n[2]) <= 6
            and n[0] + s[0] >= 23
            and n[2][1] + s[2][1] >= 8
        ),
    ),
    "the other side's fit, with alternatives": (
        {"east": "4+H or 13+", "north": "9+", "ew": "8+H or 8+S", "ns": "5+ controls"},
        lambda n, e, s: (
            (e[2][1] >= 4 or e[0] >= 13)
            and n[0] >= 9
            and min(n[2][suit] + s[2][suit] for suit in (0, 1)) <= 5
            and n[1] + s[1] >= 5
        ),
    ),
}


@pytest.mark.parametrize("case", SIDE_CASES)
def test_conditions_on_a_side_match_rejection_sampling(case, sized):
    wanted, fits = SIDE_CASES[case]
    theirs = [hands for hands in plain_deals(sized(50_000, 500_000)) if fits(*hands)]
    ours = [
        [(hand.hcp, hand.controls, hand.shape) for hand in list(deal)[:3]]
        for deal in bridge.deals(5 * len(theirs), seed=1, **wanted)
    ]
    assert all(fits(*hands) for hands in ours)
    for figure in (
        lambda n, e, s: (n[0] // 3, s[0] // 4),
        lambda n, e, s: (n[2][1], s[2][1]),
        lambda n, e, s: (e[0] // 4, e[2][0]),
        lambda n, e, s: n[1] + s[1],
    ):
        counts = [collections.Counter(itertools.starmap(figure, it)) for it in (theirs, ours)]
        common = [key for key, count in counts[1].items() if count >= 50]
        assert stats.chi2_contingency([[it[key] for key in common] for it in counts]).pvalue > 1e-4


def test_every_deal_that_meets_a_sides_conditions_is_equally_likely():
    whole = bridge.Deal("N:AKQJ.T98.765.432 T98.765.432.AKQJ 765.432.AKQJ.T98 432.AKQJ.T98.765")
    loose = cc.cards("AS 9H 9S QC 5S KD 2S KH")
    seats = ("north", "east", "south", "west")
    fixed = [[card for card in whole[seat] if card not in loose] for seat in seats]
    wanted = {seat: Constraint(cards=cards) for seat, cards in zip(seats, fixed, strict=True)}
    wanted["west"] = Constraint("good H or 8- losers 9+", cards=fixed[3])
    every = set()
    for owners in set(itertools.permutations([0, 0, 1, 1, 2, 2, 3, 3])):
        deal = bridge.Deal(
            [*cards, *(card for card, by in zip(loose, owners, strict=True) if by == seat)]
            for seat, cards in enumerate(fixed)
        )
        north, east, south, west = deal
        has_fit = 7 <= east.length("S") + west.length("S") <= 8
        if has_fit and north.hcp + south.hcp >= 17 and west in wanted["west"]:
            every.add(deal)
    assert 50 < len(every) < 1000
    dealt = bridge.deals(20_000, ns="17+", ew="7-8S", seed=3, **wanted)
    assert_frequencies(collections.Counter(dealt), dict.fromkeys(every, 1))


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("7 losers 4 controls", True),
        ("5- losers", False),
        ("good spades", True),
        ("good H", False),
        ("2 of the top 3 spades, 3+ of top 5 S", True),
        ("3 of top 3 S", False),
        ("8 quality S", True),
        ("stopper in diamonds", True),
        ("stopper H", False),
        ("four hearts or five spades", True),
        ("4 or more hearts", False),
        ("20+ 4H or 5S", False),
        ("20+ balanced or 12-14", True),
        ("4H 4S or 5S 4D", True),
        ("(20+ 4H) or 5S", True),
        ("20+ (4H 4S or 5S 4D)", False),
    ],
)
def test_a_hand_is_valued_as_a_teacher_would(text, holds):
    hand = bridge.Hand("AQT32.Q2.AJ43.32")
    assert (hand.hcp, hand.controls, hand.losers) == (13, 4, 7)
    assert (hand in Constraint(text)) == holds
    assert all(deal["E"] in Constraint(text) for deal in bridge.deals(20, east=text, seed=1))


def test_alternatives_of_shape_are_one_set_of_shapes():
    assert Constraint("8+ 4H or 4S") == Constraint("8+", shape=lambda lengths: 4 in lengths[:2])
    assert Constraint("7 losers 3-5 controls") == Constraint(losers=7, controls=(3, 5))


def test_a_predicate_filters_the_same_deals_and_its_errors_come_through():
    def has_void(deal):
        return bool(deal["W"].voids)

    wanted = {"ns": "25+ 8+ fit", "seed": 4}
    expected = list(filter(has_void, bridge.deals(500, **wanted)))[:5]
    assert bridge.deals(5, where=has_void, **wanted) == expected
    with pytest.raises(ZeroDivisionError):
        bridge.deals(where=lambda deal: 1 / 0)


def test_a_rare_request_is_not_taken_for_an_impossible_one():
    wanted = {"north": "11+ controls", "ns": "8+S", "west": "7+H"}
    (deal,) = bridge.deals(seed=1, **wanted)
    assert deal["N"].controls >= 11
