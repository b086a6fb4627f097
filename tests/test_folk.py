"""Worked cases from the rules of the pile and family games."""

import pytest

import cardcore as cc
from cardcore import bots
from tables import texts


def reason(state, move):
    with pytest.raises(cc.IllegalMove) as refusal:
        state.play(move)
    return refusal.value.reason


def zone(state, name, seat=None):
    return next(z for z in state.view(seat).to_dict()["zones"] if z["name"] == name)


def test_millers_gathers_and_then_sheds():
    state = cc.game("millers", players=2).deal(hands=["7C AC", "9C 6D"], trump="H")
    state.play("7C")
    assert [reason(state, move) for move in ("6D", "take")] == ["must_follow"] * 2
    state.play_all(["9C", "6D"])
    assert reason(state, "AC") == "must_trump_or_take"
    state.play("take")
    # Seat 1 ran out first and leads; seat 0 has added his last cards to his pile.
    assert (state.phase, state.turn) == ("lead", 1)
    assert list(map(texts, state.hands)) == [["AC", "6D"], ["7C", "9C"]]


def test_a_draw_in_chukhny_shows_that_the_rank_is_not_held():
    state = cc.game("chukhny", players=3).deal(3)
    for _ in range(25):
        state.play(state.legal_moves()[0])
    while str(state.legal_moves()[0]) != "draw":
        state.play(state.legal_moves()[0])
    seat, wanted = state.turn, cc.Card(state.view(None).to_dict()["heap"][-1]).rank + 1
    state.play("draw")
    for seed in range(40):
        assert sum(card.rank == wanted for card in state.view(None).sample(seed).hands[seat]) <= 1


def test_what_is_kept_in_the_ring_is_a_trump_or_the_gypsy():
    state = cc.game("gypsy").deal(1)
    state.play_all(["draw"] * 25)
    assert zone(state, "hand 1", seat=0)["known"] == []
    kept = {
        card for seed in range(50) for hand in state.view(None).sample(seed).hands for card in hand
    }
    assert {str(card) for card in kept if card.suit != state.trump} <= {"QS"}
    assert cc.Card("QS") in kept


def test_the_gypsy_neither_covers_nor_is_covered():
    state = cc.game("gypsy", players=2).deal(hands=["QS", "AS 6S"], trump="S")
    state.play("draw 0")
    assert (texts(state.legal_moves()), reason(state, "AS")) == (["take"], "gypsy")
    state.play("take")
    assert state.scores == [0, 1]


def test_a_card_that_fits_the_pig_must_go_there():
    state = cc.game("pig", players=4).deal(hands=["6C KD", "7D", "AH", "AS"], stock="KH 9C 9D")
    assert [reason(state, move) for move in ("shop 1", "draw")] == ["must_feed"] * 2
    state.play("pig")
    assert (texts(state.legal_moves()), reason(state, "shop 2")) == (
        ["draw", "shop 3"],
        "not_a_neighbour",
    )


def test_a_missed_play_is_punished_at_onlookers():
    start = {"hands": ["", "5C 9C", "5D TD"], "stock": "AH 2S 3S"}
    for penalty, shop in [(True, ["2S", "9C", "TD"]), (False, ["2S"])]:
        state = cc.game("onlookers", players=3, penalty=penalty).deal(**start)
        state.play("draw")
        assert texts(state.legal_moves()) == ["home", "centre"]
        state.play("home")
        assert zone(state, "shop 0")["cards"] == shop


def test_weak_bots_miss_plays_and_the_heuristic_does_not():
    def misses(bot):
        state = cc.game("onlookers", max_moves=300).deal(1)
        while not state.is_over:
            state.play(bot.choose(state.view(state.turn)))
        return sum(event.kind == "give" for event in state.view(None).events())

    assert misses(bots.level(1, seed=1)) > misses(bots.Heuristic()) == 0


def test_a_butterfly_takes_one_card_or_a_sum_of_up_to_three():
    hands = ["TC JC 2C", "KD KH KS", "QC QD QH", "9C 9D 9H"]
    state = cc.game("butterfly").deal(hands=hands, stock="AD 2D 3D 4D")
    # Ten would need all four, and a jack is no sum.
    assert (texts(state.legal_moves()), reason(state, "TC")) == (["2C"], "captures_nothing")
    state.play_all(["2C", "2D", "pay", "pay"])
    assert state.scores == [-1, -4, -4, -1]


def test_a_box_that_no_one_takes_is_carried_on_and_at_last_given_back():
    carried = 0
    for seed in range(12):
        match = cc.match("butterfly", players=3, seed=seed)
        match.run(bots.Random(seed=1))
        assert sum(match.totals) == 0
        for row in match.sheet.to_dict()["rows"]:
            assert sum(row["total"]) == -row["box"]
            carried += row["box"] > 0
    assert carried > 0


def test_eroshki_gives_new_hands_after_three_idle_rounds():
    state = cc.game("eroshki", players=2).deal(1, hands=["6C 7D 8H", "9C TD JH"])
    for turn in range(6):
        assert state.view(0).to_dict()["exchanges_left"] == 6 - turn
        state.play(f"with {1 - state.turn}")
        for _ in range(2):
            state.play(next(card for card in state.hands[state.turn] if card.suit == "C"))
    assert [event.kind for event in state.view(None).events()].count("shuffle") == 2


def test_if_both_make_three_of_a_suit_the_player_on_turn_goes_out_first():
    state = cc.game("eroshki", players=2).deal(hands=["6C 7C 8H", "9C TH JH"])
    state.play_all(["with 1", "8H", "9C"])
    assert state.scores == [0, 1]


@pytest.mark.parametrize(
    ("name", "start", "words"),
    [
        ("gypsy", {"hands": ["6C", "7C"], "trump": "H"}, "holds QS"),
        ("drunkard", {"hands": ["7C", ""]}, "seat 1 has none"),
        ("onlookers", {"hands": ["6C", "7C"]}, "needs a stock"),
        ("pig", {"hands": ["6C", "7C"], "trump": "H"}, "no trump="),
        ("eroshki", {"hands": ["6C 7C 8D", "9C"]}, "needs 3 cards"),
        ("fofany", {"hands": ["7C", "8C"]}, "Just one rank"),
        ("fofany", {"hands": ["7C 8C", "8D"], "stock": "9C"}, "hidden card"),
        ("chukhny", {"hands": ["7C", ""]}, "two opponents"),
    ],
)
def test_a_position_that_the_game_cannot_have_is_refused(name, start, words):
    with pytest.raises(cc.OptionError, match=words):
        cc.game(name, players=2).deal(**start)


def test_a_missed_play_may_cost_the_next_players_whole_shop():
    game = cc.game("onlookers", players=3, whole_shop=True)
    state = game.deal(hands=["2C", "KD 9D 4D", "JH QH"], stock="6S 7S AS", first=0)
    state.play_all(["draw", "home"])
    assert list(map(texts, state.hands)) == [["7S", "2C", "KD", "9D", "4D"], [], ["JH", "QH"]]


def test_chukhny_without_the_lone_discard_takes_a_heap_of_one():
    def after_a_take(**options):
        state = cc.game("chukhny", players=2, **options).deal(hands=["6C 9C", "JD"], first=0)
        state.play_all(["6C", "take"])
        return texts(state.hands[1])

    assert (after_a_take(), after_a_take(lone_discard=False)) == (["JD"], ["6C", "JD"])


def test_a_long_deal_of_eroshki_can_be_sampled():
    state = cc.game("eroshki", players=7, new_hands=False, max_moves=3000).deal(0)
    state.run(cc.bots.Heuristic(seed=1))
    assert state.ending == "move limit"
    state.undo()
    for seat in (state.turn, None):
        view = state.view(seat)
        assert cc.from_json(view.sample(1).to_json()).view(seat) == view


def test_eroshki_without_new_hands_runs_on_to_the_move_limit():
    game = cc.game("eroshki", players=2, new_hands=False, max_moves=900)
    state = game.deal(hands=["6C 7D 8H", "9C TD JH"], first=0)
    there_and_back = ["with 1", "6C", "9C", "with 0", "6C", "9C"]
    state.play_all(there_and_back * 150)
    assert (state.ending, texts(state.hands[0])) == ("move limit", ["6C", "7D", "8H"])
    assert state.view(0).to_dict()["exchanges_left"] is None


def test_millers_deals_last_longer_when_a_stall_clears_nothing():
    usual, bare = (
        cc.simulate(cc.game("millers", stall_clears=clears), 50, seed=1).lengths.sum()
        for clears in (True, False)
    )
    assert bare > usual
