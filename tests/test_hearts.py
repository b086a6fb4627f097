import pytest

import cardcore as cc
from cardcore import bots
from tables import snapshot, texts

SUITS = [[rank + suit for rank in "23456789TJQKA"] for suit in "CDHS"]


def table(hands, first=None, **options):
    return cc.game("hearts", **{"passing": "none"} | options).deal(hands=hands, first=first)


def legal(state):
    return " ".join(texts(state.legal_moves()))


def play_lowest(state):
    while not state.is_over:
        state.play(state.legal_moves()[0])


def test_a_discarded_heart_breaks_hearts():
    hands = ["AD 5H 9C", "2H 3H 4H", "3D 4C 5C", "4D 6C 7C"]
    state = table(hands)
    assert legal(state) == "9C AD"
    assert state.why_not("5H").startswith("Seat 0 may not lead hearts")
    state.play_all(["AD", "2H", "3D", "4D"])
    assert legal(state) == "9C 5H"


@pytest.mark.parametrize(("breaks", "leads"), [(True, "9C 5H"), (False, "9C")])
def test_the_queen_breaks_hearts(breaks, leads):
    state = table(["AD 5H 9C", "QS 3H 4H", "3D 4C 5C", "4D 6C 7C"], queen_breaks_hearts=breaks)
    state.play_all(["AD", "QS", "3D", "4D"])
    assert legal(state) == leads


def test_points_of_0_9_16_1_are_scored_so():
    hands = ["2H 5H 4C 9H JH QH", "AH KH AC 3D QS 4S", "3H 6H 8H AD KD 5S", "4H 7H 3C 4D TH AS"]
    state = table(hands, must_break_hearts=False, first=1)
    for trick in ["AH 3H 4H 2H", "KH 6H 7H 5H", "AC 8H 3C 4C"]:
        state.play_all(trick.split())
    for trick in ["3D AD 4D 9H", "KD TH JH QS", "5S AS QH 4S"]:
        state.play_all(trick.split())
    assert state.scores == [0, 9, 16, 1]
    assert state.payoffs == [6.5, -2.5, -9.5, 5.5]


@pytest.mark.parametrize(
    ("options", "scores"),
    [
        ({}, [0, 26, 26, 26]),
        ({"moon": "subtract"}, [-26, 0, 0, 0]),
        ({"moon": "off"}, [26, 0, 0, 0]),
        ({"jack_of_diamonds": True}, [-10, 26, 26, 26]),
    ],
)
def test_shooting_the_moon(options, scores):
    state = table(SUITS, **options)
    play_lowest(state)
    assert state.scores == scores


def test_no_points_on_the_first_trick_unless_there_is_nothing_else():
    state = table(["2C 3C 4C", "QS 5H 4D", "6H 7H 8H", "5C 6C 7C"])
    assert legal(state) == "2C"
    state.play("2C")
    assert legal(state) == "4D"
    state.play("4D")
    assert legal(state) == "6H 7H 8H"


def test_an_error_says_what_would_be_right():
    state = table(["3C 4D 5D", "5C 6D 7D", "4C JC 8D", "6C 9D TD"])
    state.play_all(["3C", "5C"])
    assert state.why_not("8D") == "Seat 2 must follow clubs: 4C or JC."


@pytest.mark.parametrize(("passing", "places"), [("left", 1), ("across", 2), ("right", 3)])
def test_passed_cards_arrive_only_when_all_have_passed(passing, places):
    state = table(SUITS, passing=passing)
    for seat in (2, 0, 3, 1):
        assert seat in state.actors
        assert len(state.view(2).hand) <= 13 - 3 * (seat != 2)
        for card in SUITS[seat][-3:]:
            state.play(card, seat)
    for seat in range(4):
        assert set(SUITS[seat][-3:]) <= set(texts(state.hands[(seat + places) % 4]))
    assert (state.phase, legal(state)) == ("play", "2C")


def test_another_seats_pass_is_secret():
    state = table(SUITS, passing="left")
    state.play("AH", seat=2)
    for seat, move, cards in [(2, "AH", ["AH"]), (3, None, []), (None, None, [])]:
        made, passed = (event.to_dict() for event in state.view(seat).events()[-2:])
        assert (made["move"], passed["cards"], passed["count"]) == (move, cards, 1)


def test_undoing_the_last_card_of_the_pass():
    state = cc.game("hearts").deal(seed=1)
    for _ in range(11):
        state.play(state.legal_moves()[0])
    before = snapshot(state)
    state.play(state.legal_moves()[0])
    assert state.phase == "play"
    state.undo()
    assert (state.phase, snapshot(state)) == ("pass", before)


@pytest.mark.parametrize("rollout", ["heuristic", "random"])
def test_search_works_for_every_seat_all_through_the_pass(rollout):
    state = cc.game("hearts").deal(seed=2)
    bot = bots.ISMCTS(100, seed=1, rollout=rollout)
    while state.phase == "pass":
        for seat in state.actors:
            analysis = bot.analyse(state.view(seat))
            assert {entry.move for entry in analysis.moves} == set(state.legal_moves(seat))
            assert analysis.simulations == 100
        state.play(analysis.best, seat)


@pytest.mark.parametrize("bot", [bots.Heuristic(), bots.ISMCTS(1000, seed=1)], ids=repr)
def test_bots_drop_the_queen_under_the_ace(bot):
    state = table(["AS 3D 4D", "QS 2S 5D", "3S 6D 7D", "4S 8D 9D"])
    state.play("AS")
    assert str(bot.choose(state.view(1))) == "QS"
