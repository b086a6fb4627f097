"""The bridge bots that simulate, their worlds and their carding."""

import random

import pytest

import cardcore as cc
from bridge_strength import holding
from cardcore import bots, bridge


def test_worlds_give_a_two_no_trump_opener_his_points():
    view = holding("J9742.842.93.652", "2NT")
    for deal in bridge.worlds(view, 200, seed=1):
        assert (deal["N"].hcp in (20, 21), deal["N"].is_balanced) == (True, True)
        assert set(deal["E"]) == set(view.hand)


def test_a_promise_that_cannot_be_true_is_loosened_and_the_others_are_kept():
    view = holding("AKQJ.AKQ.AKQ.432", "2NT p 3H")
    assert all(deal["S"].length("S") >= 5 for deal in bridge.worlds(view, 50, seed=1))


def test_after_any_auction_worlds_fit_the_play_and_the_bot_moves(sized):
    rng, bot = random.Random(1), bots.PIMC(samples=2, seed=1)
    for seed in range(sized(5, 40)):
        state = cc.game("bridge").deal(seed)
        while state.phase == "auction":
            bridge.worlds(state.view(state.turn), seed=seed)
            state.play(rng.choice(state.legal_moves()[:7] + state.legal_moves()[:1] * 5))
        for _ in range(0 if state.is_over else rng.randrange(16, 48)):
            state.play(rng.choice(state.legal_moves()))
        if not state.is_over:
            view = state.view(state.turn)
            world = state.game.deal(hands=bridge.worlds(view, seed=seed)[0])
            world.play_all(state.history)
            assert world.view(state.turn).to_dict() == view.to_dict()
            assert bot.analyse(view) == bot.analyse(view.sample(seed).view(state.turn))
            assert bot.choose(view) in state.legal_moves()


def test_pimc_takes_the_finesse_and_threads_change_nothing():
    state = cc.game("bridge", contract="6NT", declarer="S").deal(
        hands="N:AQ2... 743... 865... KJ9...", first="S"
    )
    state.play_all(["5S", "9S"])
    analysis = bots.PIMC(200, seed=1).analyse(state.view(2))
    assert (str(analysis.best), analysis.simulations) == ("QS", 200)
    assert bots.PIMC(200, threads=3, seed=1).analyse(state.view(2)) == analysis


def test_analysing_the_opening_lead_ranks_every_card():
    state = holding("KQJT9.A32.432.32", "1NT").sample(1)
    state.play_all(["pass"] * 3)
    analysis = bots.Expert(simulations=1, seed=1).analyse(state.view(state.turn))
    assert [entry.visits for entry in analysis.moves] == [4] * 13


def test_only_the_calls_that_the_system_allows_are_simulated():
    view = holding("Q42.KJ4.Q932.852", "1NT p")
    analysis = bots.PIMC(4, seed=1).analyse(view)
    assert {str(entry.move) for entry in analysis.moves if entry.visits} == {"pass", "2NT"}
    assert str(bots.PIMC(seconds=3600).choose(holding("AQ3.KJ4.KT92.Q83", ""))) == "1NT"


def test_a_part_score_in_a_rubber_makes_two_of_a_major_worth_a_game():
    def value(part_scores):
        context = {"totals": [0] * 4, "part_scores": part_scores}
        game = cc.game("bridge", contract="2S", declarer="S", context=context)
        state = game.deal(hands="N:AK... 43... 65... 87...", first="S")
        return bots.PIMC(2, seed=1).analyse(state.view(2)).moves[0].value

    # Sixty below the line and five overtricks, with a part score of 100 or else a game of 350.
    assert value([0, 0]) == 60 + 150 + 100
    assert value([40, 0]) == 60 + 150 + 350 - 100


def test_a_match_tells_the_bots_its_part_scores():
    match = cc.match("bridge", seed=1)
    while not any(parts := match.sheet.rubbers[-1].part_scores.values()):
        match.play(bots.Heuristic().choose(match.view(match.turn)))
    assert match.state.game.options["context"]["part_scores"] == list(parts)


@pytest.mark.parametrize(("played_for", "card"), [("imps", "AS"), ("matchpoints", "QS")])
def test_an_overtrick_is_worth_a_risk_only_at_matchpoints(played_for, card):
    """The finesse wins two times in three, but if it loses, East cashes his hearts."""
    game = cc.game("bridge", contract="6NT", declarer="S", played_for=played_for)
    state = game.deal(hands="N:AQ.2.2. .KQJ..4 32.A.A. K4...32", first="S")
    state.play_all(["AH", "2C", "2H", "JH", "2S", "4S"])
    assert str(bots.PIMC(200, seed=1).choose(state.view(2))) == card


def test_a_finesse_that_has_won_is_taken_again():
    hands = "E:AQJT2.3.AJT93.86 7.Q987654.5.QT93 865.AK.Q72.AKJ72 K943.JT2.K864.54"
    state = cc.game("bridge").deal(hands=hands, dealer="E")
    auction = "1S p 3C p 3D p 3S p 4S p 4NT p 5S p 6S p p p"
    state.play_all(f"{auction} 5D QD 6D 3D 6S 4S QS 7S 6C 9C AC 5C 5S 3S".split())
    chosen = {str(bots.Expert(seed=seed).choose(state.view(1))) for seed in range(6)}
    assert chosen <= {"JS", "TS"}


@pytest.mark.parametrize("seed", range(4))
def test_declarer_prefers_an_endplay_to_a_guess_that_a_solver_would_get_right(seed):
    game = cc.game("bridge", contract="6NT", declarer="S")
    state = game.deal(hands="N:AJ2.2.. Q987... KT3.3.. 654.A..", first="S")
    assert str(bots.Expert(seed=seed).choose(state.view(2))) == "3H"


@pytest.mark.parametrize("bot", [bots.Heuristic(), bots.PIMC(2, seed=1)], ids=repr)
@pytest.mark.parametrize(
    ("hand", "lead"),
    [
        ("KQT86.A.QJT9.852", {"KS", "AH", "QD", "8C"}),
        ("82.K8532.Q83.KJT", {"8S", "3H", "3D", "JC"}),
    ],
)
def test_the_opening_lead_is_the_agreed_card_of_its_suit(bot, hand, lead):
    (deal,) = bridge.deals(seed=1, west=hand)
    view = cc.game("bridge", contract="3NT", declarer="S").deal(hands=deal).view(3)
    assert str(bot.choose(view)) in lead
    for card in lead if isinstance(bot, bots.PIMC) else ():
        suit = [move for move in view.legal_moves() if move.card.suit == card[1]]
        assert str(bot.choose(view, among=suit)) == card


@pytest.mark.parametrize("bot", [bots.Heuristic(), bots.PIMC(8, seed=1)], ids=repr)
@pytest.mark.parametrize(
    ("contract", "east", "signal"),
    [
        ("4H", "92.853.J9632.T42", "9S"),
        ("3NT", "92.853.J9632.T42", "2S"),
        ("4H", "Q92.853.J963.T42", "9S"),
        ("4H", "932.853.J963.T42", "2S"),
    ],
)
def test_partner_signals_attitude_under_an_ace(bot, contract, east, signal):
    (deal,) = bridge.deals(seed=1, east=east, west="SA SK", north="JT8.KQ4.AKQ.J987")
    state = cc.game("bridge", contract=contract, declarer="S").deal(hands=deal)
    state.play_all(["AS", "8S"])
    analysis = bot.analyse(state.view(1)) if isinstance(bot, bots.PIMC) else None
    values = {str(it.move): it.value for it in analysis.moves} if analysis else {}
    costs = values and values[signal] < max(values.values())
    assert costs or str(bot.choose(state.view(1))) == signal


def test_worlds_read_partners_lead():
    (deal,) = bridge.deals(seed=2, west="KQT86.432.32.432", north="432.AKQ.AKQ4.AKQ", east="2S")
    state = cc.game("bridge", contract="3NT", declarer="S").deal(hands=deal)
    state.play("KS")
    worlds = bridge.worlds(state.view(1), 100, seed=1)
    assert sum(cc.Card("QS") in world["W"] for world in worlds) > 70


def test_pimc_says_that_other_games_have_no_solver():
    with pytest.raises(cc.OptionError, match="only Bridge"):
        bots.PIMC().analyse(cc.game("hearts").deal(1).view(0))
