"""Bridge: the deal, its terms and its scoring."""

import itertools
import pickle

import pytest
from endplay import types as endplay

import cardcore as cc
from cardcore import bots, bridge
from tables import texts

TEXT = "N:AKQJ.T98.765.432 T98.765.432.AKQJ 765.432.AKQJ.T98 432.AKQJ.T98.765"
DEAL = bridge.Deal(TEXT)


def started(calls, dealer="N", **options):
    state = cc.game("bridge", **options).deal(hands=DEAL, dealer=dealer)
    state.play_all(calls.split())
    return state


def reason(state, move):
    with pytest.raises(cc.IllegalMove) as refusal:
        state.play(move)
    return refusal.value.reason


def test_east_deals_and_opens_and_every_view_credits_east():
    state = started("1C", dealer="E")
    for seat in [0, 1, 2, 3, None]:
        assert state.view(seat).to_dict()["auction"] == [{"seat": 1, "call": "1C"}]


def test_calls_are_read_as_people_type_them():
    state = started("1♣ контра реконтра 1бк p 3б dbl 3n пас")
    assert [str(move) for _, move in state.history] == [
        "1C",
        "X",
        "XX",
        "1NT",
        "pass",
        "3D",
        "X",
        "3NT",
        "pass",
    ]


def test_each_illegal_call_has_its_reason():
    state = started("2NT")
    assert [reason(state, m) for m in ("1C", "2C", "XX", "AS", cc.Card("3C"), "8C")] == [
        *("insufficient_bid", "insufficient_bid", "cannot_redouble"),
        *["must_call"] * 3,
    ]
    assert reason(started("1C pass"), "X") == "cannot_double"
    assert reason(started("1C pass pass pass"), "pass") == "auction_over"


def test_the_longest_auction():
    state = started("pass pass pass")
    for level, strain in itertools.product("1234567", "CDHSN"):
        state.play_all(f"{level}{strain} pass pass X pass pass XX pass pass".split())
    state.play("pass")
    assert (len(state.history), state.phase) == (319, "play")


def test_the_declarer_named_the_strain_first_and_plays_dummys_cards():
    state = started("1S pass 2S pass pass pass")
    assert "7S" not in str(state.view(1).to_dict()["zones"])
    state.play("AC")
    seen = state.view(3).to_dict()
    assert (seen["declarer"], seen["dummy"], seen["turn"], seen["hand_to_play"]) == (0, 2, 0, 2)
    dummy = next(zone for zone in seen["zones"] if zone["name"] == "dummy 2")
    assert set(dummy["cards"]) == set(texts(DEAL["S"])) == set(texts(state.view(2).hand))
    assert texts(state.legal_moves()) == ["8C", "9C", "TC"]
    assert [reason(state, card) for card in ("2C", "AD")] == ["not_held", "must_follow"]
    assert state.legal_moves(2) == []


def test_a_contract_skips_the_auction():
    game = cc.game("bridge", start="play", contract="4sx", declarer="south")
    assert game == cc.game("bridge").deal(1, contract="4SX", declarer=2).game
    assert (game.deal(hands=TEXT).turn, game.deal(1).trump) == (3, "S")
    with pytest.raises(cc.OptionError, match="go together"):
        cc.game("bridge", start="play")


def test_the_tricks_before_an_ending_are_the_declarers():
    state = cc.game("bridge", contract="6NT", declarer="S").deal(hands="N:K... A... 2... 3...")
    state.play_all(["3S", "KS", "AS", "2S"])
    assert state.scores == [990, -990, 990, -990]


def test_scores_match_endplay_for_every_contract_result_and_vulnerability():
    for level, strain, risk in itertools.product(range(1, 8), bridge.Strain, ("", "X", "XX")):
        for tricks, vulnerable in itertools.product(range(14), (False, True)):
            theirs = endplay.Contract(f"{level}{strain}N{risk.lower()}=")
            theirs.result = tricks - level - 6
            expected = theirs.score(endplay.Vul.both if vulnerable else endplay.Vul.none)
            assert bridge.score(f"{level}{strain}{risk}", tricks, vulnerable) == expected


def test_known_scores():
    assert [bridge.score("7S", 13, vulnerable) for vulnerable in (False, True)] == [1510, 2210]
    assert (bridge.score("4SX", tricks=9, vulnerable=True), bridge.score("pass", 0)) == (-200, 0)


def test_comparisons():
    assert [bridge.imps(n) for n in (0, 10, 20, 420, 430, -750, 3990, 4000, 9000)] == [
        0,
        0,
        1,
        9,
        10,
        -13,
        23,
        24,
        24,
    ]
    assert bridge.matchpoints([420, 450, -50]) == [2, 4, 0]
    assert bridge.matchpoints([420, 420, 420, 450, -50]) == [4, 4, 4, 8, 0]
    assert bridge.cross_imps([420, 450, -50]) == [4.5, 6, -10.5]


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: bridge.score("7NT", tricks=16), "tricks must be"),
        (lambda: bridge.score("8S", 9), "as a contract"),
        (lambda: bridge.score("4SXXX", 9), "as a contract"),
        (lambda: bridge.score("4S", 9, "None"), "True or False"),
        (lambda: bridge.Deal(TEXT.replace("AKQJ.T98.765.432", "AKQT.T98.765.432")), "TS is in two"),
        (lambda: bridge.Deal(TEXT.replace("N:AKQJ", "N:AKQ")), "North has 12 cards"),
        (lambda: bridge.Deal(TEXT[2:]), "a seat, a colon"),
        (lambda: bridge.Hand("AKQ.T98"), "four suits"),
        (lambda: bridge.Hand("AS AS"), "twice"),
        (lambda: bridge.Rubber().add("4H", "N"), "tricks must be"),
        (lambda: bridge.Rubber().add("3NT", "N", 9, honours=("N", 100)), "four aces"),
        (lambda: bridge.matchpoints({1: 420, 2: 50}), "a list of scores"),
        (lambda: DEAL["X"], "A seat is"),
        (lambda: cc.game("bridge").deal(hands=[hand[1:] for hand in DEAL]), "needs 13 cards"),
        (lambda: cc.game("bridge").deal(hands="N:AKQJ.T98.765.432 - - -"), "East's is unknown"),
        (lambda: bridge.Board(DEAL, "N", auction="2NT 1C"), "1C does not outrank 2NT"),
        (lambda: bridge.Board(DEAL, contract="1S", declarer="N", play="AC AD"), "revoke"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(mistake, words):
    with pytest.raises(cc.CardcoreError, match=words):
        mistake()


def test_hand_terms():
    hand = bridge.Hand("AKJ1082.Q954..T73")
    assert (hand.hcp, hand.shape, hand.pattern, len(hand)) == (10, (6, 4, 0, 3), (6, 4, 3, 0), 13)
    assert (hand.voids, hand.singletons, hand.doubletons) == (("D",), (), ())
    assert (hand.short_suits, hand.long_suits) == (("D", "C"), ("S", "H"))
    assert texts(hand.honours) == ["AS", "KS", "JS", "TS", "QH", "TC"]
    assert (texts(hand.senior_honours), len(hand.majors), len(hand.minors)) == (
        ["AS", "KS", "QH"],
        10,
        3,
    )
    assert (hand.is_balanced, hand.is_regular, hand.is_two_suited) == (False, False, True)
    others = [bridge.Hand(text) for text in ("AKQJ2.T98.765.43", "AKQJ.T987.7654.4")]
    assert [(h.is_balanced, h.is_regular, h.is_two_suited) for h in others] == [
        (True, False, False),
        (False, True, False),
    ]


def test_a_deal_reads_from_any_seat_and_is_written_from_north():
    north, east, south, west = TEXT[2:].split()
    assert str(bridge.Deal(f"e:{east} {south} {west} {north}".lower())) == TEXT
    assert bridge.Deal(f"W:- {north} {east} {south}") == DEAL == pickle.loads(pickle.dumps(DEAL))
    assert bridge.Deal({"S": south})["N"] is None
    assert bridge.Deal.random(5) == bridge.Deal(cc.game("bridge").deal(5).hands)
    assert DEAL.diagram().splitlines()[3:5] == ["          ♣ 432", "♠ 432               ♠ T98"]


def test_a_rubber_with_part_scores_honours_and_slams():
    pad = bridge.Rubber()
    pad.add("2H", "N", 10, honours=("N", 100))  # 60 below; 60 and 100 above
    pad.add("4SX", "E", 8)  # 300 to North-South
    pad.add("3NT", "W", 10)  # East-West's game, which ends the part score: 100 and 30
    assert (pad.vulnerable, pad.part_scores) == ("EW", {"NS": 0, "EW": 0})
    pad.add("3S", "S", 9)  # 90
    pad.add("pass")
    pad.add("2D", "E", 6)  # 200 to North-South
    pad.add("6H", "N", 13, honours=("S", 150))  # 180; 30, 500 and 150
    pad.add("1NTX", "E", 8)  # 80; 200 and 50
    assert (pad.vulnerable, pad.is_over) == ("All", False)
    pad.add("3C", "S", 9)  # 60
    pad.add("3H", "N", 9)  # 90 and the rubber, 500
    assert (pad.totals, pad.games, pad.is_over) == (
        {"NS": 2320, "EW": 460},
        {"NS": 2, "EW": 1},
        True,
    )
    above, below = str(pad).split("=" * 24 + "+")
    assert "500 rubber" in above
    assert "180 6H+1" in below
    with pytest.raises(cc.CardcoreError, match="over"):
        pad.add("1C", "N", 7)


def test_two_games_running_and_honours_for_the_defence():
    pad = bridge.Rubber()
    pad.add("4H", "N", 10, honours=DEAL)
    pad.add("7NT", "S", 13)
    assert pad.totals == {"NS": 120 + 220 + 1500 + 700, "EW": 100}


def test_an_unfinished_rubber():
    pad = bridge.Rubber()
    pad.add("5C", "N", 11)
    pad.add("2S", "E", 8)
    pad.finish()
    assert pad.totals == {"NS": 100 + 300, "EW": 60 + 100}


def test_chicago():
    pad, vulnerable = bridge.Rubber(chicago=True, dealer="E"), []
    for result in [("2S", "N", 8), ("2C", "S", 8), ("3NT", "N", 9), ("1H", "W", 7)]:
        vulnerable.append(pad.vulnerable)
        pad.add(*result)
    assert vulnerable == ["None", "NS", "EW", "All"]
    assert (pad.totals, pad.is_over) == ({"NS": 100 + 500 + 100 + 300, "EW": 30 + 100}, True)


def test_a_match_writes_the_pad_that_its_deals_give():
    match = cc.match("bridge", seed=2, names=["Ann", "Bo", "Cy", "Di"])
    match.run(bots.Heuristic())
    pad = bridge.Rubber()
    for deal in match.deals:
        board = bridge.Board.from_state(deal)
        assert board.vulnerable == pad.vulnerable
        pad.add(board.contract, board.declarer, board.tricks or 0, honours=board.deal)
    assert pad.is_over
    assert match.totals == [pad.totals["NS"], pad.totals["EW"]] * 2
    assert str(pad) in str(match.sheet)
    (cards,) = match.draw
    assert cards[0].rank >= cards[2].rank >= max(cards[1].rank, cards[3].rank)
    assert (match.sheet.rows[0]["dealer"], sorted(match.sheet.names)) == (
        0,
        ["Ann", "Bo", "Cy", "Di"],
    )


def test_in_a_tour_each_partners_each_and_totals_go_by_player():
    match, partners = cc.match("bridge", scoring="tour", seed=1), {}
    while not match.is_over:
        partners[match.seating[2]] = match.seating
        match.play(bots.Heuristic().choose(match.view(match.turn)))
    assert sorted(partners) == [1, 2, 3]
    totals = [0] * 4
    for seating, pad in zip(partners.values(), match.sheet.rubbers, strict=True):
        for seat, player in zip(bridge.Seat, seating, strict=True):
            totals[player] += pad.totals[seat.side]
    assert match.totals == totals == cc.from_json(match.to_json()).totals
