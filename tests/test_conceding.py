"""Conceding a deal or a match, and claiming in Bridge. The conformance suite has every game."""

import json

import pytest

import cardcore as cc
from cardcore import bots, bridge, words

# South declares 3NT with the three tricks that are left, and North is on lead.
SURE = "N:AK.2.. 54.3.. 32.A.. 76.4.."
FINESSE = "N:AQ.2.. 54.3.. 32.A.. K6.4.."


def ending(hands, leader="S"):
    return cc.game("bridge").deal(
        hands=bridge.Deal(hands), contract="3NT", declarer="S", first=leader
    )


def test_he_who_concedes_durak_is_the_fool_and_deals_next():
    match = cc.match("durak", seed=1, players=3)
    match.state.concede(1)
    assert match.deals[0].payoffs == [0.5, -1, 0.5]
    assert (match.totals, match.view(None).to_dict()["dealer"]) == ([0, 1, 0], 1)
    assert "Seat 1 concedes the deal." in words.language("en").story(match.events(0))


def test_in_hearts_he_is_charged_every_point_and_the_others_keep_theirs():
    state = cc.game("hearts", passing="none").deal(seed=3)
    while not any(state.scores[1:]):
        state.play(bots.Heuristic().choose(state.view(state.turn)))
    before = state.scores
    state.concede(0)
    assert state.scores == [26, *before[1:]]


def test_in_joker_he_gets_the_lowest_score_and_the_others_make_their_bids():
    state = cc.game("joker", cards=3).deal(seed=1)
    state.play_all(["bid 2", "bid 0"])
    state.concede(3)
    assert state.scores == [20, 5, 5, -30]


def test_in_spades_the_side_is_set_in_a_bid_of_every_trick():
    state = cc.game("spades").deal(seed=1)
    state.play_all(["bid 3", "bid 4", "bid 3", "bid 2"])
    state.concede(2)
    assert state.scores == [-130, 60, -130, 60]


def test_in_goat_he_pays_each_of_the_others():
    match = cc.match("goat", seed=1, dealer=0)
    match.state.concede(1)
    assert (match.deals[0].scores, match.totals) == ([40, 0, 40, 40], [14, 6, 14, 14])


def test_in_butterfly_no_chip_is_lost():
    match = cc.match("butterfly", seed=1, players=3)
    match.state.concede(0)
    assert match.totals == [-16, 8, 8]


def test_in_kings_he_is_the_peasant():
    match = cc.match("kings", seed=1)
    match.state.concede(2)
    assert match.sheet.rows[0]["title"] == ["king", "prince", "peasant", "soldier"]


def test_a_conceded_match_goes_to_the_best_of_the_others_with_its_totals_as_they_stood():
    match = cc.match("hearts", seed=2)
    match.state.run(bots.Heuristic(1))
    totals = match.totals
    leader, second = sorted(range(4), key=totals.__getitem__)[:2]
    match.concede(leader)
    assert (match.totals, len(match.sheet.rows)) == (totals, 1)
    assert match.winners == [s for s in range(4) if s != leader and totals[s] == totals[second]]
    assert "conceded" in str(match.sheet)


def test_a_deal_that_is_over_or_a_seat_that_is_not_there_cannot_concede():
    state = cc.game("durak").deal(seed=1)
    for seat in (2, -1, None, "0"):
        with pytest.raises(cc.IllegalMove) as refusal:
            state.concede(seat)
        assert refusal.value.reason == "no_such_seat"
    state.concede(0)
    for act in (lambda: state.concede(1), lambda: state.play("pass")):
        with pytest.raises(cc.IllegalMove, match="The deal is over"):
            act()
    assert state.ended_by == 0


def test_in_bridge_the_tricks_that_are_left_go_to_the_others():
    for seat, tricks, score in [(2, 10, 430), (1, 13, 520)]:
        state = ending(SURE)
        state.concede(seat)
        assert (bridge.Board.from_state(state).tricks, state.scores[0]) == (tricks, score)


def test_a_rubber_conceded_in_the_auction_scores_a_grand_slam():
    match = cc.match("bridge", seed=1)
    match.state.concede(1)
    assert (match.deals[0].scores[0], match.totals) == (1520, [1220, 0, 1220, 0])


def test_a_claim_that_is_sure_ends_the_deal_and_can_be_saved_and_undone():
    state = ending(SURE)
    state.claim(2)
    assert (state.ending, state.ended_by, state.scores[2]) == ("claimed", 2, 520)
    assert [(it.kind, it.count) for it in state.events(1)[-2:]] == [("claim", 3), ("end", 0)]
    assert cc.from_json(state.to_json()) == state
    state.undo()
    assert state == ending(SURE)


def test_a_claim_that_needs_a_finesse_is_refused_alike_wherever_the_king_lies():
    errors = set()
    for hands in (FINESSE, "N:AQ.2.. K6.4.. 32.A.. 54.3.."):
        state = ending(hands)
        with pytest.raises(cc.IllegalMove) as refusal:
            state.claim(2)
        errors.add((refusal.value.reason, str(refusal.value)))
        assert not state.is_over
        state.claim(2, 1)
        assert bridge.Board.from_state(state).tricks == 11
    assert errors == {("bad_claim", "Unseen cards may lie so that you cannot take 3 tricks.")}


@pytest.mark.parametrize(
    ("state", "tricks", "why"),
    [
        (cc.game("bridge").deal(seed=1), None, "once the auction is over"),
        (cc.game("hearts").deal(seed=1), None, "Only in Bridge"),
        (ending(SURE), 4, "Only 3 tricks are left"),
    ],
)
def test_a_claim_out_of_place_is_refused(state, tricks, why):
    with pytest.raises(cc.IllegalMove, match=why):
        state.claim(2, tricks)


def test_a_saved_claim_is_checked_again():
    saved = json.loads(ending("N:AQ.2.. K6.4.. 32.A.. 54.3..").to_json())
    with pytest.raises(cc.ParseError, match="claim of 3 does not hold"):
        cc.from_json(json.dumps(saved | {"moves": [[2, "*claim 3"]]}))
    saved = json.loads(cc.game("durak").deal(seed=1).to_json())
    with pytest.raises(cc.ParseError, match="Only in Bridge"):
        cc.from_json(json.dumps(saved | {"moves": [[1, "*claim 3"]]}))
